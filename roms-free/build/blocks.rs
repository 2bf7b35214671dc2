//! Measures the blocks of the source, and checks that each can stand anywhere.

use crate::Result;
use crate::assembler::{Assembly, Item};
use crate::source::{Directive, Paging, Source};

const KERNAL_FOLDER: &str = "asm/kernal/";
const BRANCHES: [&str; 8] = ["bpl", "bmi", "bvc", "bvs", "bcc", "bcs", "bne", "beq"];
const OTHER_ENDINGS: [&str; 7] = ["jmp", "jsr", "rts", "rti", "brk", "word", "marked"];

/// A place in a block that programs know by its address.
pub struct Anchor {
    pub address: usize,
    pub offset: usize,
    /// Whether a jump at the address will not do.
    pub pinned: bool,
}

/// A branch, as offsets in its block: from the instruction after it, to its target.
pub struct Branch {
    pub from: usize,
    pub to: usize,
}

pub struct Block {
    pub file: String,
    pub line: usize,
    /// Its first label.
    pub name: String,
    pub size: usize,
    pub paging: Paging,
    pub anchors: Vec<Anchor>,
    pub branches: Vec<Branch>,
    /// Whether its last instruction would run on into whatever follows.
    runs_on: bool,
}

/// Finds the blocks, in the order of the source, in an assembly of them end to end.
pub fn measure(source: &Source, draft: &Assembly) -> Result<Vec<Block>> {
    let mut blocks = Vec::new();
    for (file_index, file) in source.files.iter().enumerate() {
        let first_of_file = blocks.len();
        for (line_index, line) in file.lines.iter().enumerate() {
            let error = |cause| format!("{}:{}: {cause}", file.name, line_index + 1);
            if let Some(Directive::Block(paging)) = line.directive {
                blocks.push(Block::new(&file.name, line_index + 1, paging));
                continue;
            }
            let items = draft.items.get(&(file_index, line_index));
            if items.is_none() && line.directive.is_none() {
                continue;
            }
            let block = blocks[first_of_file..].last_mut();
            let block = block.ok_or_else(|| error("this stands before the first #block"))?;
            match line.directive {
                Some(Directive::Entry(address)) => block.anchor(address, false),
                Some(Directive::Pin(address)) => block.anchor(address, true),
                _ => {}
            }
            for item in items.into_iter().flatten() {
                if item.size == 0 || line.code().contains("#d") {
                    block.add_data(item);
                } else {
                    let bytes = &draft.memory[item.address..][..item.size];
                    block.add_instruction(&item.text, bytes).map_err(error)?;
                }
            }
        }
    }
    blocks.iter().try_for_each(Block::check)?;
    Ok(blocks)
}

impl Block {
    fn new(file: &str, line: usize, paging: Paging) -> Self {
        Self {
            file: file.to_owned(),
            line,
            name: String::new(),
            size: 0,
            paging,
            anchors: Vec::new(),
            branches: Vec::new(),
            runs_on: false,
        }
    }

    /// The KERNAL must work with BASIC switched off; the rest may go in either image.
    pub fn needs_kernal_image(&self) -> bool {
        self.file.starts_with(KERNAL_FOLDER)
    }

    fn anchor(&mut self, address: usize, pinned: bool) {
        self.anchors.push(Anchor {
            address,
            offset: self.size,
            pinned,
        });
    }

    fn add_data(&mut self, item: &Item) {
        if item.size > 0 {
            self.size += item.size;
            self.runs_on = false;
        } else if self.name.is_empty() {
            self.name = item.text.trim_end_matches(':').to_owned();
        }
    }

    fn add_instruction(
        &mut self,
        text: &str,
        bytes: &[u8],
    ) -> std::result::Result<(), &'static str> {
        let (mnemonic, operand) = text.split_once(' ').unwrap_or((text, ""));
        self.size += bytes.len();
        self.runs_on = !BRANCHES.contains(&mnemonic) && !OTHER_ENDINGS.contains(&mnemonic);
        if BRANCHES.contains(&mnemonic) {
            let distance = bytes[1].cast_signed().into();
            self.branches.push(Branch {
                from: self.size,
                to: self.size.wrapping_add_signed(distance),
            });
        }
        // Where the 6502 has no indirect mode, customasm would take the brackets as arithmetic.
        let is_indirect = bytes[0] & 0x0f == 0x01 || OTHER_ENDINGS.contains(&mnemonic);
        if operand.trim_start().starts_with('(') && !is_indirect {
            return Err("this instruction has no such indirect mode");
        }
        Ok(())
    }

    fn check(&self) -> Result<()> {
        if self.runs_on {
            return Err(format!("{self} runs on past its end").into());
        }
        match self.branches.iter().find(|branch| branch.to >= self.size) {
            Some(branch) => {
                Err(format!("{self} has a branch out of it, at +{}", branch.from - 2).into())
            }
            None => Ok(()),
        }
    }
}

impl std::fmt::Display for Block {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self {
            file,
            line,
            name,
            size,
            ..
        } = self;
        write!(f, "{file}:{line}: block `{name}` ({size} bytes)")
    }
}
