//! Checks the simulated link of `pacarena-lag` against the kernel's TCP. Linux only, as root.
//!
//! The same key presses go through both, and their delays are printed side by side.

#[cfg(target_os = "linux")]
mod comparison;
#[cfg(target_os = "linux")]
mod namespaces;

fn main() -> anyhow::Result<()> {
    #[cfg(target_os = "linux")]
    return comparison::run();
    #[cfg(not(target_os = "linux"))]
    anyhow::bail!("network namespaces need Linux");
}
