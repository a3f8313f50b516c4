//! The pages of the manual, from the folder `docs`. They are no part of the code's interface.

// The pages are plain Markdown, and their blocks marked as Rust are scripts.
#![allow(rustdoc::all)]

macro_rules! pages {
    ($($module:ident: $file:literal,)*) => {$(
        #[doc = include_str!(concat!("../../docs/", $file))]
        #[doc = concat!("\n<script type=\"module\">\n", include_str!("links.js"), "</script>")]
        pub mod $module {}
    )*};
}

pages! {
    architecture: "architecture.md",
    arithmetic: "internals/arithmetic.md",
    board_rules: "board-rules.md",
    calculator: "calculator.md",
    census: "census.md",
    certificates: "certificates.md",
    classic_games: "classic-games.md",
    coin_turning: "coin-turning.md",
    command_line: "command-line.md",
    deletions_proofs: "internals/deletions-proofs.md",
    digital_deletions: "digital-deletions.md",
    file_formats: "internals/file-formats.md",
    formulas: "formulas.md",
    glossary: "glossary.md",
    graph_rules: "graph-rules.md",
    guesses: "guesses.md",
    heap_games: "heap-games.md",
    heap_proofs: "internals/heap-proofs.md",
    input_files: "input-files.md",
    long_runs: "long-runs.md",
    loopy: "loopy.md",
    loopy_methods: "internals/loopy.md",
    misere: "misere.md",
    misere_methods: "internals/misere-methods.md",
    nimbers: "nimbers.md",
    octal_kernel: "internals/octal-kernel.md",
    partizan: "partizan.md",
    performance: "performance.md",
    playing: "playing.md",
    plots: "plots.md",
    proofs: "proofs.md",
    prover: "internals/prover.md",
    python: "python.md",
    quotients: "quotients.md",
    rule_files: "rule-files.md",
    rule_solver: "internals/rule-solver.md",
    scripts: "scripts.md",
    search: "internals/search.md",
    server: "internals/server.md",
    sparse_window: "internals/sparse-window.md",
    sprouts: "sprouts.md",
    surreal: "surreal.md",
    tables: "tables.md",
    your_own_game: "your-own-game.md",
}
