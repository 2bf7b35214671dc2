//! Shows what is wrong with a listing or a running program, with the line that it is in.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::{Result, anyhow};
use breadbin_basic::memory::Ram;
pub use breadbin_basic::printable;
use breadbin_basic::{Case, Diagnostic, Listing, Severity, error, listing};

use crate::streams;

/// More warnings than this would hide the program's own output; `check` shows them all.
const MAX_WARNINGS: usize = 5;

/// The flags that say how to read a listing.
#[derive(Clone, Default, clap::Args)]
pub struct ListingArgs {
    /// What capitals mean in a listing's strings [default: worked out from the file]
    #[arg(long, ignore_case = true)]
    case: Option<CaseName>,
    /// Whether the caller will report the listing's problems itself, even its errors.
    #[arg(skip)]
    lenient: bool,
    /// Whether the caller will show the listing's [`warnings`] itself.
    #[arg(skip)]
    quiet: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum CaseName {
    /// Plain letters
    Upper,
    /// Shifted letters: graphics, or capitals after CHR$(14)
    Lower,
}

impl ListingArgs {
    /// The same, for a caller that reports a listing's problems itself.
    pub fn lenient(self) -> Self {
        Self {
            lenient: true,
            ..self
        }
    }

    /// The same, for a caller that shows a listing's [`warnings`] itself.
    pub fn quiet(self) -> Self {
        Self {
            quiet: true,
            ..self
        }
    }

    /// The case that was asked for, if any.
    pub fn case(&self) -> Option<Case> {
        self.case.map(|name| match name {
            CaseName::Upper => Case::Upper,
            CaseName::Lower => Case::Lower,
        })
    }
}

/// Reads the listing in the file called `name`, and prints its warnings on standard error.
pub fn read_listing(name: &str, bytes: &[u8], args: &ListingArgs) -> Result<Listing> {
    // The caller introduces an error as one.
    let to_error = |refusal| {
        anyhow!(
            render(name, &refusal)
                .trim_start_matches("error: ")
                .to_owned()
        )
    };
    if args.lenient {
        return listing::read_leniently(bytes, args.case()).map_err(to_error);
    }
    let listing = listing::read(bytes, args.case()).map_err(to_error)?;
    if let Some(warnings) = warnings(name, &listing).filter(|_| !args.quiet) {
        streams::report(warnings);
    }
    Ok(listing)
}

/// The first few warnings about the listing called `name`, if it has any.
pub fn warnings(name: &str, listing: &Listing) -> Option<String> {
    let (shown, others) = listing
        .warnings
        .split_at(listing.warnings.len().min(MAX_WARNINGS));
    let mut report: Vec<_> = shown.iter().map(|warning| render(name, warning)).collect();
    if !others.is_empty() {
        report.push(format!(
            "warning: {} more in {name}; `breadbin check` shows all",
            others.len()
        ));
    }
    (!report.is_empty()).then(|| report.join("\n"))
}

/// Describes a BASIC error, given memory as it is when BASIC is about to report it.
pub fn basic_error(name: &str, listing: Option<&Listing>, number: u8, memory: &Ram) -> String {
    render(name, &error::explain(number, memory, listing))
}

/// A diagnostic about the file called `name`. Its first line is complete in itself.
pub fn render(name: &str, diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.severity {
        Severity::Note => Level::NOTE,
        Severity::Warning => Level::WARNING,
        Severity::Error => Level::ERROR,
    };
    let line = diagnostic
        .line()
        .map(|line| format!(":{line}"))
        .unwrap_or_default();
    let title = level.primary_title(format!("{name}{line}: {}", diagnostic.message));
    let snippet = diagnostic.excerpt.as_ref().map(|excerpt| {
        let marked = AnnotationKind::Primary.span(excerpt.span.clone());
        Snippet::source(&excerpt.text)
            .line_start(excerpt.line.unwrap_or(1))
            .annotation(marked)
    });
    let hint = diagnostic
        .hint
        .as_ref()
        .map(|hint| Level::HELP.with_name("hint").message(hint));
    let rendered = Renderer::plain().render(&[title.elements(snippet).elements(hint)]);
    // A line listed from tokens has no place in a file, so its margin stays empty.
    if diagnostic.line().is_some() {
        rendered
    } else {
        rendered.replacen("\n1 | ", "\n  | ", 1)
    }
}
