//! The grammar of statements.

use std::ops::Range;

use super::expression::Type::{self, Any, Number, String};
use super::parser::{Fault, Parser, Role, Use};
use crate::keyword::{self, EQUALS, FN, GOSUB, GOTO, REM, STEP, THEN, TO};
use crate::memory::Kind;
use crate::program::Line;

/// What is known of one statement. `IF ... THEN` counts as one, and what follows as the next.
#[derive(Default)]
pub(super) struct Statement {
    /// Without the text of a remark or of DATA.
    pub tokens: Range<usize>,
    pub uses: Vec<Use>,
    pub jumps: Vec<Jump>,
    pub fault: Option<Fault>,
    pub then: Then,
    /// Whether it stands behind a statement that leaves the line.
    pub is_dead: bool,
}

/// What can happen after a statement.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Then {
    #[default]
    NextStatement,
    /// An IF: the rest of the line may be skipped.
    NextStatementOrLine,
    /// An IF with a line number after THEN.
    NextLineOrElsewhere,
    Elsewhere,
}

pub(super) struct Jump {
    pub target: u32,
    pub tokens: Range<usize>,
}

pub(super) fn parse(line: &Line) -> Vec<Statement> {
    let mut statements: Vec<Statement> = Vec::new();
    let mut at = 0;
    while at < line.tokens.len() {
        let previous = statements.last();
        let mut grammar = Grammar {
            parser: Parser::new(&line.tokens, at),
            statement: Statement {
                is_dead: previous.is_some_and(|previous| {
                    previous.is_dead
                        || matches!(previous.then, Then::NextLineOrElsewhere | Then::Elsewhere)
                }),
                ..Statement::default()
            },
        };
        let first = grammar.parser.peek();
        if first == Some(REM) {
            break;
        }
        let start = grammar.parser.at;
        let fault = grammar.statement().err();
        let Grammar {
            mut parser,
            statement,
        } = grammar;
        if fault.is_some() {
            parser.rest_of_statement();
        }
        let end = if first == Some(keyword::DATA) {
            start + 1
        } else {
            parser.at
        };
        at = if parser.peek().is_none() {
            parser.at + 1
        } else {
            parser.at
        };
        statements.push(Statement {
            tokens: start..end,
            uses: parser.uses,
            fault,
            ..statement
        });
    }
    statements
}

struct Grammar<'a> {
    parser: Parser<'a>,
    statement: Statement,
}

impl Grammar<'_> {
    fn statement(&mut self) -> Result<(), Fault> {
        let parser = &mut self.parser;
        let keyword = parser
            .take_if(keyword::is_statement)
            .and_then(keyword::spelling);
        match keyword {
            None if parser.peek().is_none() => {}
            None if !parser
                .peek()
                .is_some_and(|first| first.is_ascii_uppercase()) =>
            {
                return Err(parser.expected("a statement"));
            }
            None | Some("LET") => self.assignment()?,
            Some("IF") => return self.condition(),
            Some("FOR") => self.for_loop()?,
            Some("NEXT") if parser.peek().is_some() => {
                self.list(|grammar| grammar.parser.variable().map(drop))?
            }
            Some("DIM" | "READ") => self.targets()?,
            Some(keyword @ ("INPUT" | "INPUT#" | "GET")) => self.input(keyword)?,
            Some("PRINT") => self.print()?,
            Some("PRINT#" | "CMD") => {
                parser.expression(Number)?;
                if parser.take(b',') {
                    self.print()?;
                }
            }
            Some("DEF") => self.definition()?,
            Some("GO") => parser
                .expect(TO)
                .and_then(|()| self.jump(Then::Elsewhere))?,
            Some("GOTO") => self.jump(Then::Elsewhere)?,
            Some("GOSUB") => self.jump(Then::NextStatement)?,
            Some("RUN") if parser.peek().is_some() => self.jump(Then::Elsewhere)?,
            Some("ON") => self.choice()?,
            Some("POKE") => parser.arguments(&[Number, Number], 2)?,
            Some("WAIT") => parser.arguments(&[Number, Number, Number], 2)?,
            Some("OPEN" | "CLOSE") => parser.arguments(&[Number, Number, Number, String], 1)?,
            Some("LOAD" | "SAVE" | "VERIFY") => parser.arguments(&[String, Number, Number], 0)?,
            // Machine code may read parameters of its own.
            Some("SYS") => parser
                .expression(Number)
                .map(|_| parser.rest_of_statement())?,
            Some("DATA" | "LIST") => parser.rest_of_statement(),
            Some("END" | "RETURN" | "RUN" | "NEW" | "STOP") => {
                self.statement.then = Then::Elsewhere
            }
            Some(_) => {}
        }
        match self.parser.peek() {
            None => Ok(()),
            Some(_) => Err(self.parser.expected("a colon or the end of the line")),
        }
    }

    fn list(&mut self, item: fn(&mut Self) -> Result<(), Fault>) -> Result<(), Fault> {
        item(self)?;
        while self.parser.take(b',') {
            item(self)?;
        }
        Ok(())
    }

    fn target(&mut self) -> Result<Type, Fault> {
        let (index, found) = self.parser.variable()?;
        self.parser.uses[index].is_assigned = true;
        Ok(found)
    }

    fn targets(&mut self) -> Result<(), Fault> {
        self.list(|grammar| grammar.target().map(drop))
    }

    fn assignment(&mut self) -> Result<(), Fault> {
        let start = self.parser.at;
        let wanted = self.target()?;
        if !self.parser.take(EQUALS) {
            // More likely a misspelt keyword than a variable that is set.
            self.parser.uses.clear();
            return Err(Fault {
                at: start,
                message: "this is neither a keyword nor an assignment".to_owned(),
            });
        }
        self.parser.expression(wanted).map(drop)
    }

    fn condition(&mut self) -> Result<(), Fault> {
        let start = self.parser.at;
        self.statement.then = Then::NextStatementOrLine;
        self.parser.expression(Any)?;
        // `IF 0 THEN` is a way to put the rest of a line out of use.
        if self.parser.since(start).trim_ascii() == b"0" {
            self.statement.then = Then::NextLineOrElsewhere;
        }
        if self.parser.peek() == Some(GOTO) {
            return Ok(());
        }
        self.parser.expect(THEN)?;
        if self.parser.peek().is_some_and(|next| next.is_ascii_digit()) {
            self.jump(Then::NextLineOrElsewhere)?;
        }
        Ok(())
    }

    fn for_loop(&mut self) -> Result<(), Fault> {
        self.counter()?;
        self.parser.expect(EQUALS)?;
        self.parser.expression(Number)?;
        self.parser.expect(TO)?;
        self.parser.expression(Number)?;
        if self.parser.take(STEP) {
            self.parser.expression(Number)?;
        }
        Ok(())
    }

    /// The variable of a FOR or a DEF.
    fn counter(&mut self) -> Result<(), Fault> {
        let index = self.parser.name(Role::Variable)?;
        let counter = &mut self.parser.uses[index];
        counter.is_assigned = true;
        match counter.name.kind {
            Kind::Float => Ok(()),
            _ => Err(Fault {
                at: counter.tokens.end - 1,
                message: "this variable can have no % or $".to_owned(),
            }),
        }
    }

    fn definition(&mut self) -> Result<(), Fault> {
        self.parser.expect(FN)?;
        self.parser.name(Role::Function)?;
        self.parser.expect(b'(')?;
        self.counter()?;
        self.parser.expect(b')')?;
        self.parser.expect(EQUALS)?;
        self.parser.expression(Number).map(drop)
    }

    fn input(&mut self, keyword: &str) -> Result<(), Fault> {
        let parser = &mut self.parser;
        if keyword == "INPUT#" || keyword == "GET" && parser.take(b'#') {
            parser.expression(Number)?;
            parser.expect(b',')?;
        } else if keyword == "INPUT" && parser.take(b'"') {
            parser.rest_of_string();
            parser.expect(b';')?;
        }
        self.targets()
    }

    fn print(&mut self) -> Result<(), Fault> {
        let parser = &mut self.parser;
        while parser.peek().is_some() {
            if parser
                .take_keyword(|keyword| matches!(keyword, "TAB(" | "SPC("))
                .is_some()
            {
                parser.expression(Number)?;
                parser.expect(b')')?;
            } else if !parser.take(b',') && !parser.take(b';') {
                parser.expression(Any)?;
            }
        }
        Ok(())
    }

    fn choice(&mut self) -> Result<(), Fault> {
        self.parser.expression(Number)?;
        if !self.parser.take(GOSUB) {
            self.parser.expect(GOTO)?;
        }
        // A choice that is never made may be left empty.
        self.list(|grammar| {
            grammar.line_number();
            Ok(())
        })
    }

    fn jump(&mut self, then: Then) -> Result<(), Fault> {
        if !self.line_number() {
            if self.parser.peek().is_some() {
                return Err(self.parser.expected("a line number"));
            }
            // With no number at all it goes to line 0.
            let keyword = self.parser.at - 1;
            self.statement.jumps.push(Jump {
                target: 0,
                tokens: keyword..keyword + 1,
            });
        }
        self.statement.then = then;
        // BASIC never looks at the rest.
        self.parser.rest_of_statement();
        Ok(())
    }

    fn line_number(&mut self) -> bool {
        self.parser.peek();
        let start = self.parser.at;
        let digits = self.parser.take_while(u8::is_ascii_digit);
        if !digits.is_empty() {
            let target = digits.parse().unwrap_or(u32::MAX);
            self.statement.jumps.push(Jump {
                target,
                tokens: start..self.parser.at,
            });
        }
        !digits.is_empty()
    }
}
