//! The program that every other starts from: the primitives, `Basics.hs` and `Sudoku.hs`.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use pearl_derivation::texts;

use super::primitives::{DECLARATIONS, PRIMITIVES};
use super::{Body, Definition, Program, TypeName};
use crate::mistake::Checked;
use crate::syntax::tree::Declaration;
use crate::syntax::{Parser, tokens};
use crate::types::{ConstructorId, Datatypes, Type, TypeId};

const RUNTIME: &str = include_str!("../machine/Runtime.hs");

/// The books' names for ours. They mean the very same definitions, so that laws apply to both.
const SYNONYMS: [&str; 5] = ["valid", "collapse", "fix", "many", "group"];

/// The lists of one of these are all as long as each other, so if one is a square the others are.
const KEEP_LENGTH: [&str; 3] = ["map", "reverse", "zipWith"];

static LIBRARY: LazyLock<Program> = LazyLock::new(|| {
    let mut program = primitives().expect("the primitives are well declared");
    for source in [texts::BASICS, RUNTIME, texts::SUDOKU] {
        program = program.with_module(source).unwrap_or_else(|it| panic!("{}", it.told(source)));
        let built_in = Arc::make_mut(&mut program.built_in);
        for (name, &global) in &program.values {
            built_in.entry(name.clone()).or_insert(global);
        }
        program.values.retain(|name, _| !name.starts_with(char::is_uppercase));
        built_in.retain(|name, _| !name.starts_with(char::is_uppercase));
    }
    for name in SYNONYMS {
        let meant = program[program.values[name]].mentions[0];
        program.values.insert(name.into(), meant);
    }
    for name in KEEP_LENGTH {
        let definition = &mut program.definitions[program.values[name].0 as usize];
        let scheme = &mut Arc::get_mut(definition).expect("no other program is left").scheme;
        let tag = Type::Variable(scheme.classes.len() as u32);
        scheme.body =
            scheme.body.replacing(&mut |it| it.is(TypeId::ANY_LENGTH).then(|| tag.clone()));
        scheme.classes.push(Default::default());
    }
    program.values.retain(|name, _| !name.starts_with("runtime"));
    program.library_size = program.definitions.len() as u32;
    program
});

pub fn library() -> &'static Program {
    &LIBRARY
}

fn primitives() -> Checked<Program> {
    let datatypes = Datatypes::primitive();
    let mut types = HashMap::new();
    for (it, id) in datatypes.types.iter().zip(0..) {
        types.insert(
            it.name.clone(),
            TypeName(
                it.parameters,
                Type::Named(TypeId(id), (0..it.parameters as u32).map(Type::Variable).collect()),
            ),
        );
    }
    types.insert("[]".into(), TypeName(1, Type::list(Type::Variable(0))));
    let mut program = Program {
        definitions: vec![],
        constructors: datatypes
            .constructors
            .iter()
            .zip(0..)
            .map(|(it, id)| (it.name.clone(), ConstructorId(id)))
            .collect(),
        datatypes: Arc::new(datatypes),
        values: HashMap::new(),
        types,
        built_in: Arc::default(),
        library_size: 0,
        locals: 0,
        missing_module: None,
    };
    let declarations = Parser::new(&tokens(DECLARATIONS)).module()?;
    program.add_types(&declarations)?;
    for (primitive, text) in PRIMITIVES {
        let Declaration::Signature(names, signature) =
            Parser::new(&tokens(text)).top_declaration()?
        else {
            continue;
        };
        let name = names[0].text.clone();
        let fixity = declarations.iter().find_map(|declaration| match declaration {
            Declaration::Fixity(fixity, operators)
                if operators.iter().any(|it| it.text == name) =>
            {
                Some(*fixity)
            }
            _ => None,
        });
        let scheme = program.signature(&signature)?.scheme;
        program.define(Definition::leaf(
            name,
            scheme,
            Body::Primitive(*primitive),
            fixity.unwrap_or_default(),
        ));
    }
    Ok(program)
}
