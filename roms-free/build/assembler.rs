//! All that touches customasm.

use std::collections::BTreeMap;

use customasm::util::{FileServer, FileServerMock, SymbolKind};
use customasm::{asm, diagn};

use crate::Result;
use crate::source::Text;

const ADDRESS_SPACE: usize = 0x1_0000;

/// A label, an instruction or an element of data.
pub struct Item {
    pub address: usize,
    pub size: usize,
    pub text: String,
}

pub struct Assembly {
    pub memory: Vec<u8>,
    /// What each line produced, by the index of its file and its index there.
    pub items: BTreeMap<(usize, usize), Vec<Item>>,
    /// The labels in the order of the source. A local one is named `routine.label`.
    pub labels: Vec<(String, usize)>,
}

pub fn assemble(texts: &[Text]) -> Result<Assembly> {
    let mut files = FileServerMock::new();
    for text in texts {
        files.add(&text.name, text.contents.as_str());
    }
    let names: Vec<&str> = texts.iter().map(|text| text.name.as_str()).collect();
    let mut report = diagn::Report::new();
    let result = asm::assemble(
        &mut report,
        &asm::AssemblyOptions::new(),
        &mut files,
        &names,
    );
    let (Some(output), Some(decls), Some(defs), false) = (
        &result.output,
        &result.decls,
        &result.defs,
        report.has_errors(),
    ) else {
        let mut messages = Vec::new();
        report.print_all(&mut messages, &files, false);
        return Err(String::from_utf8_lossy(&messages).into());
    };

    let mut memory = output.format_binary(&mut report);
    memory.resize(ADDRESS_SPACE, 0);

    let line_ends: Vec<Vec<usize>> = texts
        .iter()
        .map(|text| text.contents.match_indices('\n').map(|end| end.0).collect())
        .collect();
    let mut items = BTreeMap::<_, Vec<_>>::new();
    for span in &output.spans {
        let name = files.get_filename(span.span.file_handle);
        let file = names.iter().position(|known| *known == name);
        let (Some(file), Some((start, end)), Some(address)) =
            (file, span.span.location(), span.addr.maybe_into())
        else {
            continue;
        };
        let line = line_ends[file].partition_point(|&line_end| line_end < start);
        items.entry((file, line)).or_default().push(Item {
            address,
            size: span.size / 8,
            text: texts[file].contents[start..end].to_owned(),
        });
    }

    let mut labels = Vec::new();
    decls
        .symbols
        .format(decls, defs, &mut |_, symbol, name, value| {
            if let (SymbolKind::Label, Some(address)) = (&symbol.kind, value.maybe_into()) {
                labels.push((name.to_owned(), address));
            }
        });
    Ok(Assembly {
        memory,
        items,
        labels,
    })
}
