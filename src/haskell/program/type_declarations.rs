//! Adding `data` and `type` to a program.

use std::collections::HashMap;
use std::sync::Arc;

use super::components::components;
use super::{Program, TypeName};
use crate::mistake::Checked;
use crate::syntax::tree::{DataDeclaration, Declaration, Fixity, Name, TypePhrase};
use crate::types::{Classes, Constructor, ConstructorId, Datatype, Type, TypeId, Unifier};

/// A list of lists is a square if its synonym has one of the books' names for that.
const SQUARES: [&str; 4] = ["Matrix", "Grid", "Board", "Sudoku"];

const MOST_CONSTRUCTORS: usize = 1000;

impl Program {
    pub(super) fn add_types(&mut self, declarations: &[Declaration]) -> Checked<()> {
        let (mut datas, mut synonyms, mut fixities) = (Vec::new(), Vec::new(), HashMap::new());
        for declaration in declarations {
            match declaration {
                Declaration::Data(data) => datas.push(data),
                Declaration::Synonym(name, parameters, body) => {
                    synonyms.push((name, &parameters[..], body))
                }
                Declaration::Fixity(fixity, names) => {
                    fixities.extend(names.iter().map(|it| (&*it.text, *fixity)))
                }
                _ => {}
            }
        }
        distinct(datas.iter().map(|it| &it.name).chain(synonyms.iter().map(|it| it.0)).collect())?;
        distinct(datas.iter().flat_map(|it| &it.constructors).map(|it| &it.0).collect())?;
        let ids: Vec<_> = datas.iter().map(|data| self.declare(data)).collect::<Checked<_>>()?;
        self.add_synonyms(&synonyms)?;
        for (data, &id) in datas.iter().zip(&ids) {
            self.add_constructors(data, id, &fixities)?;
        }
        datas.iter().zip(ids).try_for_each(|(data, id)| self.check_deriving(data, id))
    }

    fn declare(
        &mut self,
        DataDeclaration { name, parameters, deriving, .. }: &DataDeclaration,
    ) -> Checked<TypeId> {
        let mut classes = Classes::default();
        for Name { text, span } in deriving {
            classes = classes.and(
                Classes::named(text).ok_or_else(|| span.outside(&format!("deriving `{text}`")))?,
            );
        }
        let types = &mut Arc::make_mut(&mut self.datatypes).types;
        let (id, count) = (TypeId(types.len() as u32), parameters.len());
        types.push(Datatype {
            name: name.text.clone(),
            parameters: count,
            constructors: 0..0,
            classes,
        });
        self.types.insert(
            name.text.clone(),
            TypeName(count, Type::Named(id, (0..count as u32).map(Type::Variable).collect())),
        );
        Ok(id)
    }

    fn add_synonyms(&mut self, synonyms: &[(&Name, &[Name], &TypePhrase)]) -> Checked<()> {
        let uses = |body: &TypePhrase| {
            (0..synonyms.len()).filter(|&at| mentions(body, synonyms[at].0)).collect()
        };
        for (members, is_cycle) in
            components(&synonyms.iter().map(|it| uses(it.2)).collect::<Vec<_>>())
        {
            let (name, parameters, phrase) = synonyms[members[0]];
            if is_cycle {
                return Err(name
                    .span
                    .mistake("a `type` cannot hold itself")
                    .advising("A recursive type needs `data`."));
            }
            let mut body = self.type_with(parameters, phrase)?;
            if let Some(cell) =
                body.item().and_then(Type::item).filter(|_| SQUARES.contains(&&*name.text))
            {
                body = Type::matrix(cell.clone());
            }
            self.types.insert(name.text.clone(), TypeName(parameters.len(), body));
        }
        Ok(())
    }

    fn type_with(&self, parameters: &[Name], phrase: &TypePhrase) -> Checked<Type> {
        self.type_of_phrase(phrase, &mut |Name { text, span }, arguments| match parameters
            .iter()
            .position(|it| it.text == *text)
        {
            _ if !arguments.is_empty() => Err(span.outside("a type variable with an argument")),
            Some(at) => Ok(Type::Variable(at as u32)),
            None => {
                Err(span
                    .mistake(format!("`{text}` must also stand before the `=`, as a parameter")))
            }
        })
    }

    fn add_constructors(
        &mut self,
        data: &DataDeclaration,
        owner: TypeId,
        fixities: &HashMap<&str, Fixity>,
    ) -> Checked<()> {
        let first = self.datatypes.constructors.len();
        if first + data.constructors.len() > MOST_CONSTRUCTORS {
            return Err(data
                .name
                .span
                .mistake(format!("a program may have {MOST_CONSTRUCTORS} constructors")));
        }
        for (at, (name, phrases)) in data.constructors.iter().enumerate() {
            let fields =
                phrases.iter().map(|it| Ok(self.type_with(&data.parameters, it)?.untagged()));
            let (fields, fixity) = (
                fields.collect::<Checked<_>>()?,
                fixities.get(&*name.text).copied().unwrap_or_default(),
            );
            Arc::make_mut(&mut self.datatypes).constructors.push(Constructor {
                name: name.text.clone(),
                owner,
                fields,
                fixity,
            });
            self.constructors.insert(name.text.clone(), ConstructorId((first + at) as u32));
        }
        let range = first as u32..(first + data.constructors.len()) as u32;
        Arc::make_mut(&mut self.datatypes).types[owner.0 as usize].constructors = range;
        Ok(())
    }

    /// Each field must be in the classes that its type derives.
    fn check_deriving(&self, data: &DataDeclaration, id: TypeId) -> Checked<()> {
        let mut unifier = Unifier::new(&self.datatypes);
        let parameters: Vec<_> = data.parameters.iter().map(|_| unifier.fresh()).collect();
        for Name { text, span } in &data.deriving {
            let class = Classes::named(text).unwrap_or_default();
            for field in
                self.datatypes.constructors_of(id).flat_map(|it| &self.datatypes[it].fields)
            {
                let (field, member) = (field.with(&parameters), unifier.fresh_in(class));
                if class == Classes::ENUM || unifier.unify(&member, &field).is_err() {
                    let [field] = unifier.shown([&field]);
                    return Err(span.mistake(format!(
                        "{text} cannot be derived, because of a field of type {field}"
                    )));
                }
            }
        }
        Ok(())
    }
}

fn mentions(TypePhrase(head, arguments): &TypePhrase, name: &Name) -> bool {
    head.text == name.text || arguments.iter().any(|it| mentions(it, name))
}

fn distinct(names: Vec<&Name>) -> Checked<()> {
    for (at, Name { text, span }) in names.iter().enumerate() {
        if at > MOST_CONSTRUCTORS {
            return Err(span.mistake(format!(
                "a file may have {MOST_CONSTRUCTORS} types and as many constructors"
            )));
        }
        if names[..at].iter().any(|it| it.text == *text) {
            return Err(span.mistake(format!("`{text}` is already declared above")));
        }
    }
    Ok(())
}
