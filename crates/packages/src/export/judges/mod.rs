//! A module for each judge's layout.

mod cms;
mod dmoj;
mod domjudge;
mod ejudge;
mod family;
mod icpc;
mod kattis;
mod plain;
mod polygon;

use jurykit_problem::Result;
use jurykit_runner::Builder;

use super::Format;
use super::package::Package;
use super::programs::Programs;

pub(super) fn fill(package: &mut Package, format: Format, builder: &Builder) -> Result<()> {
    let fill = match format {
        Format::Kattis => kattis::fill,
        Format::Icpc => icpc::fill,
        Format::Domjudge => domjudge::fill,
        Format::Polygon => polygon::fill,
        Format::Dmoj => dmoj::fill,
        Format::Ejudge => ejudge::fill,
        Format::Cms => cms::fill,
        Format::Plain => plain::fill,
    };
    fill(package, &Programs { problem: package.problem, format, builder })
}
