//! The grammar of expressions, with their types.

use super::parser::{Fault, Parser, Role};
use crate::keyword::{AND, FN, MINUS, NOT, OR, PLUS};
use crate::memory::Kind;
use crate::petscii::PI;

/// BASIC's own stack runs out long before this.
const MAX_DEPTH: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Type {
    Number,
    String,
    /// What machine code takes and gives.
    Any,
}

use Type::{Any, Number, String};

/// A function's result, its parameters, and how many of those it must have.
fn signature(function: &str) -> Option<(Type, &'static [Type], usize)> {
    Some(match function {
        "SGN" | "INT" | "ABS" | "SQR" | "RND" | "LOG" | "EXP" | "COS" | "SIN" | "TAN" | "ATN"
        | "PEEK" => (Number, &[Number], 1),
        "FRE" | "POS" => (Number, &[Any], 1),
        "USR" => (Any, &[Any], 1),
        "LEN" | "VAL" | "ASC" => (Number, &[String], 1),
        "STR$" | "CHR$" => (String, &[Number], 1),
        "LEFT$" | "RIGHT$" => (String, &[String, Number], 2),
        "MID$" => (String, &[String, Number, Number], 2),
        _ => return None,
    })
}

fn require(found: Type, wanted: Type, at: usize) -> Result<Type, Fault> {
    let message = match (found, wanted) {
        (Number, String) => "this is a number, where a string is needed",
        (String, Number) => "this is a string, where a number is needed",
        _ => return Ok(found),
    };
    Err(Fault {
        at,
        message: message.to_owned(),
    })
}

impl Parser<'_> {
    /// An expression of this type.
    pub fn expression(&mut self, wanted: Type) -> Result<Type, Fault> {
        self.typed(wanted, Self::logic)
    }

    /// Expressions of these types between commas, of which the first few are `required`.
    pub fn arguments(&mut self, types: &[Type], required: usize) -> Result<(), Fault> {
        for (index, &wanted) in types.iter().enumerate() {
            if index >= required && self.peek().is_none_or(|next| index > 0 && next != b',') {
                break;
            }
            if index > 0 {
                self.expect(b',')?;
            }
            self.expression(wanted)?;
        }
        Ok(())
    }

    /// A variable or an array's element: its place in `uses`, and its type.
    pub fn variable(&mut self) -> Result<(usize, Type), Fault> {
        let index = self.name(Role::Variable)?;
        if self.take(b'(') {
            self.uses[index].role = Role::Array;
            self.expression(Number)?;
            while self.take(b',') {
                self.expression(Number)?;
            }
            self.expect(b')')?;
        }
        Ok((
            index,
            if self.uses[index].name.kind == Kind::String {
                String
            } else {
                Number
            },
        ))
    }

    fn typed(
        &mut self,
        wanted: Type,
        rule: fn(&mut Self) -> Result<Type, Fault>,
    ) -> Result<Type, Fault> {
        self.peek();
        let at = self.at;
        if self.depth == MAX_DEPTH {
            return Err(Fault {
                at,
                message: "this is nested too deeply".to_owned(),
            });
        }
        self.depth += 1;
        let found = rule(self)?;
        self.depth -= 1;
        require(found, wanted, at)
    }

    fn logic(&mut self) -> Result<Type, Fault> {
        let start = self.at;
        let mut left = self.comparison()?;
        while self.take(AND) || self.take(OR) {
            require(left, Number, start)?;
            left = self.typed(Number, Self::comparison)?;
        }
        Ok(left)
    }

    fn comparison(&mut self) -> Result<Type, Fault> {
        let is_relation = |keyword: &str| matches!(keyword, "<" | "=" | ">");
        let mut left = self.arithmetic()?;
        while self.take_keyword(is_relation).is_some() {
            while self.take_keyword(is_relation).is_some() {}
            self.typed(left, Self::arithmetic)?;
            left = Number;
        }
        Ok(left)
    }

    fn arithmetic(&mut self) -> Result<Type, Fault> {
        let start = self.at;
        let left = self.operand()?;
        while let Some(operator) =
            self.take_keyword(|keyword| matches!(keyword, "+" | "-" | "*" | "/" | "^"))
        {
            if operator != "+" {
                require(left, Number, start)?;
            }
            self.typed(left, Self::operand)?;
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Type, Fault> {
        while self.take(PLUS) {}
        if self.take(MINUS) {
            self.typed(Number, Self::operand)
        } else if self.take(NOT) {
            self.typed(Number, Self::comparison)
        } else if self.take(PI) {
            Ok(Number)
        } else if self.take(b'"') {
            self.rest_of_string();
            Ok(String)
        } else if self.take(FN) {
            self.name(Role::Function)?;
            self.bracketed(&[Number], 1).map(|()| Number)
        } else if self.take(b'(') {
            let inner = self.expression(Any)?;
            self.expect(b')').map(|()| inner)
        } else if let Some((result, parameters, required)) = self
            .take_keyword(|keyword| signature(keyword).is_some())
            .and_then(signature)
        {
            self.bracketed(parameters, required).map(|()| result)
        } else {
            match self.peek() {
                Some(b'0'..=b'9' | b'.') => Ok(self.number()),
                Some(b'A'..=b'Z') => Ok(self.variable()?.1),
                _ => Err(self.expected("a value")),
            }
        }
    }

    fn bracketed(&mut self, types: &[Type], required: usize) -> Result<(), Fault> {
        self.expect(b'(')?;
        self.arguments(types, required)?;
        self.expect(b')')
    }

    fn number(&mut self) -> Type {
        self.take_while(u8::is_ascii_digit);
        self.take(b'.');
        self.take_while(u8::is_ascii_digit);
        if self.take(b'E') {
            self.take_if(|sign| matches!(sign, PLUS | MINUS | b'+' | b'-'));
            self.take_while(u8::is_ascii_digit);
        }
        Number
    }
}
