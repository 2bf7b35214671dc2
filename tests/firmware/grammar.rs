//! Random BASIC, mostly right and sometimes slightly wrong.

use fastrand::Rng;

/// The forms that a lower-case word stands for. The first `plain` hold no such words.
struct Rule {
    name: &'static str,
    plain: usize,
    forms: &'static str,
}

const DEEPEST: usize = 4;

/// Words are separated by spaces and forms by bars.
const RULES: &[Rule] = &[
    Rule {
        name: "small",
        plain: 6,
        forms: "0|1|2|3|I|J|7|10|11|1.9|LEN ( string ) AND 3|( number AND 7 )",
    },
    Rule {
        name: "variable",
        plain: 5,
        forms: "A|B|AB|A%|N1%|ABC|A ( small )|B% ( small )|C ( small , small )",
    },
    Rule {
        name: "text",
        plain: 3,
        forms: "A$|B$|AB$|A$|B$|A$ ( small )|C$ ( small , small )",
    },
    Rule {
        name: "any",
        plain: 2,
        forms: "A|A$|variable|text",
    },
    Rule {
        name: "relation",
        plain: 9,
        forms: "=|<|>|< >|< =|> =|= <|> <|< = >",
    },
    Rule {
        name: "number",
        plain: 12,
        forms: "1|2|0|.5|65|255|1E3|32767|A|B|I|A%|variable|variable|variable|small|ST|\u{ff}|\
            number + number|number - number|number * number|number / 4|small ^ small|- number|\
            + number|( number )|NOT small|small AND number|small OR small|\
            number relation number|( string relation string )|INT ( number )|ABS ( number )|\
            SGN ( number )|RND(1)|LEN ( string )|ASC ( string + \"A\" )|VAL ( string )|\
            FRE ( 0 )|FRE ( string )|POS ( 0 )|FN A ( number )|FN B ( small )",
    },
    Rule {
        name: "string",
        plain: 7,
        forms: "\"\"|\"A\"|\"12\"|\"X,Y:Z\"|\"A_LONGER_ONE\"|A$|B$|text|text|string + string|\
            string + string|text + string|( string )|LEFT$ ( string , small )|\
            RIGHT$ ( string , small )|MID$ ( string , 1 + small )|\
            MID$ ( string , 1 + small , small )|STR$ ( number )|CHR$ ( 48 + small )",
    },
    Rule {
        name: "items",
        plain: 3,
        forms: "|;|,|number|string|number ; items|string ; items|string items|number , items|\
            TAB( small ) items|SPC( small ) items",
    },
    Rule {
        name: "datum",
        plain: 14,
        forms: "1|2|-3|4.5|1E2||_7_|40000|0|9|WORD|\"Q,R\"|\"S\"_|T\"U",
    },
    Rule {
        name: "data",
        plain: 1,
        forms: "5|datum|datum , data|datum , data|datum , datum , data",
    },
    Rule {
        name: "line",
        plain: 12,
        forms: "20|30|40|50|60|70|80|90|100|100|900|15",
    },
    Rule {
        name: "statement",
        plain: 3,
        forms: "PRINT A ; A$|RESTORE|I = I + 1|PRINT items|PRINT items|PRINT items|? items|\
            variable = number|variable = number|LET variable = number|text = string|\
            text = string|text = string|IF number THEN statement|IF number THEN line|\
            IF number relation number GOTO line|IF LEFT$ ( string , 1 ) THEN statement|\
            IF string relation string AND number THEN statement|IF text THEN statement|\
            FOR I = small TO small|FOR J = small TO small STEP number|\
            FOR I = 1 TO 3 : statement : NEXT|FOR J = 2 TO 0 STEP - 1 : statement : NEXT J|\
            FOR I = 0 TO 1 : FOR J = 0 TO 1 : statement : NEXT J , I|GOSUB 900|GOSUB line|\
            ON small GOTO line , line|ON small GOSUB 900 , line , 900|READ any|READ text , any|\
            DATA data|DATA data|INPUT any|INPUT \"P\" ; any , any|GET any|GET text , text|\
            DEF FN A ( A ) = number|DEF FN B ( X ) = X + number|rare",
    },
    Rule {
        name: "rare",
        plain: 8,
        forms: "NEXT|NEXT I|RETURN|STOP|END|CLR|REM_A:\"B|CLOSE 1|GOTO line|GO TO line|\
            DIM A ( small ) , A$ ( small )|DIM C ( small , small ) , Z|DIM Q% ( number )|\
            PRINT# 1 , items|PRINT# 200 , items|CMD 1 , items|INPUT# 2 , any|GET # 2 , any|\
            LIST line - line|RUN line|TI$ = string",
    },
    Rule {
        name: "command",
        plain: 7,
        forms: "CONT|CONT|RUN|LIST|LIST - 30|NEXT|RETURN|GOTO line|line|line statement|statement|\
            statement|statement : statement|data|data|data|data|data",
    },
];

/// What a slip may put in. Nothing here reaches outside BASIC.
const STRAY_WORDS: &str = "( ) , ; : = < + * \" $ % . # 1 256 A A$ \"A\" E TO THEN AND FN \
    TAB( STEP LEN MID$ PRINT DATA REM NEXT ? @ \u{c1} \u{ff}";

/// Writes random text, with a slip in one piece out of `pieces_per_slip`.
pub struct Author<'a> {
    pub rng: &'a mut Rng,
    pub pieces_per_slip: u32,
}

impl Author<'_> {
    /// Replaces each lower-case word of `form`. An underscore is a space that must stay.
    pub fn write(&mut self, form: &'static str) -> String {
        let mut words = Vec::new();
        self.expand(form, 0, &mut words);
        if self.rng.u32(..self.pieces_per_slip) == 0 {
            self.slip(&mut words);
        }
        let gap = if self.rng.u8(..4) == 0 { " " } else { "" };
        words.join(gap).replace('_', " ")
    }

    fn expand(&mut self, form: &'static str, depth: usize, words: &mut Vec<&'static str>) {
        for word in form.split(' ') {
            let Some(rule) = RULES.iter().find(|rule| rule.name == word) else {
                words.push(word);
                continue;
            };
            let mut forms: Vec<_> = rule.forms.split('|').collect();
            if depth >= DEEPEST {
                forms.truncate(rule.plain);
            }
            let form = self.rng.choice(forms).unwrap();
            self.expand(form, depth + 1, words);
        }
    }

    fn slip(&mut self, words: &mut Vec<&'static str>) {
        let strays: Vec<_> = STRAY_WORDS.split(' ').collect();
        let stray = self.rng.choice(strays).unwrap();
        let at = self.rng.usize(..words.len());
        match self.rng.u8(..3) {
            0 => words[at] = stray,
            1 => words.insert(at, stray),
            _ => drop(words.remove(at)),
        }
    }
}
