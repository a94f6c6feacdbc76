//! Every view, on results made as saved JSON.

mod browser;
mod page;
mod results;
mod saved;
mod terminal;
