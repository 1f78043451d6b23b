//! Compiles the crate to WebAssembly, and packs that and its page into `target/playground.html`:
//! `cargo run --manifest-path src/web/builder/Cargo.toml --target-dir target`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

const FLAGS: [&str; 2] = [
    // QuickCheck links a source of entropy that we never call, since every seed is an argument.
    r#"--cfg=getrandom_backend="unsupported""#,
    // As much stack as the command has.
    "-Clink-arg=-zstack-size=8388608",
];

fn main() -> Result<()> {
    ensure!(env::args().len() == 1, "this takes no arguments, and writes target/playground.html");
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(4).context("no crate")?;
    let (glue, wasm) = bound(&compiled(root)?)?;
    let packed = BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&wasm, 6));
    let page = inlined(&root.join("src"), "web/page/playground.html")?;
    let page = page.replace("{{glue}}", &glue).replace("{{wasm}}", &packed);
    let path = root.join("target/playground.html");
    fs::write(&path, &page).with_context(|| format!("cannot write {}", path.display()))?;
    println!("{} ({} KB)", path.display(), page.len().div_ceil(1000));
    Ok(())
}

fn compiled(root: &Path) -> Result<PathBuf> {
    let folder = root.join("target/wasm");
    // The file is handed out, and its messages of panic should not name its maker's folders.
    let home = env::home_dir().map(|it| format!("--remap-path-prefix={}=~", it.display()));
    let flags: Vec<String> = FLAGS.into_iter().map(String::from).chain(home).collect();
    let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args([
            "rustc",
            "--package=sudoku-pearl",
            "--lib",
            "--crate-type=cdylib",
            "--no-default-features",
            "--features=web",
        ])
        .args(["--locked", "--profile=web", "--target", TARGET, "--target-dir"])
        .arg(&folder)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .current_dir(root)
        .status()?;
    ensure!(status.success(), "if the target is missing, run: rustup target add {TARGET}");
    Ok(folder.join(TARGET).join("web/sudoku_pearl.wasm"))
}

/// The script that passes strings in and out of the module, and the module that fits it.
fn bound(module: &Path) -> Result<(String, Vec<u8>)> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).no_modules(true)?.remove_name_section(true).demangle(false);
    let mut output = bindgen.generate_output()?;
    Ok((output.js().into(), output.wasm_mut().emit_wasm()))
}

/// A file of `source`, in which a line such as `{{report/page/tree.js}}` stands for that file.
fn inlined(source: &Path, name: &str) -> Result<String> {
    let text = fs::read_to_string(source.join(name)).with_context(|| format!("no file {name}"))?;
    let line = |line: &str| match line.strip_prefix("{{").and_then(|it| it.strip_suffix("}}")) {
        Some(name) if name.contains('/') => inlined(source, name),
        _ => Ok(format!("{line}\n")),
    };
    text.lines().map(line).collect()
}
