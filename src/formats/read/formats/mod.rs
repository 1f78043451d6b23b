//! The formats that have a name and a grammar, one to a file.

pub mod value;

pub mod members;
pub mod setters;

pub mod hodoku;
pub mod json;
pub mod lines;
pub mod links;
pub mod rows;
pub mod sadman;
pub mod table;

pub mod json_list;
