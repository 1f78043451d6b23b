//! Laws of the Cartesian product.

use itertools::Itertools;

use crate::laws::cases::Factors;
use crate::laws::runner::Law;
use crate::laws::verdict::{Verdict, equal, told_if};
use crate::list::{cp, cp_fold, cp_rec};

/// With one factor or one selection, there is no order to get wrong.
fn told_by(xss: &[Vec<u8>]) -> Verdict {
    told_if(xss.len() > 1 && xss.iter().map(Vec::len).product::<usize>() > 1)
}

pub(super) fn laws() -> Vec<Law> {
    vec![
        Law::new("cp-rec", "cpRec = cp", |Factors(xss)| {
            equal(("cpRec", cp_rec(xss).collect_vec()), ("cp", cp(xss.clone()).collect()))?;
            told_by(xss)
        }),
        Law::new("cp-fold", "cpFold = cpRec", |Factors(xss)| {
            equal(("cpFold", cp_fold(xss).collect_vec()), ("cpRec", cp_rec(xss).collect()))?;
            told_by(xss)
        }),
        Law::on_each("cp-nil", "cp [] = [[]]", vec![Factors(vec![])], |Factors(xss)| {
            equal(("cp []", cp(xss.clone()).collect_vec()), ("[[]]", vec![vec![]]))?;
            told_if(true)
        }),
        Law::new("cp-empty-factor", "cp (xss ++ [[]] ++ yss) = []", |Factors(xss)| {
            (0..=xss.len()).try_for_each(|cut| {
                let factors = [&xss[..cut], &[vec![]], &xss[cut..]].concat();
                equal(("cp", cp(factors).collect_vec()), ("[]", vec![]))
            })?;
            told_by(xss)
        }),
        Law::new("cp-length", "length . cp = product . map length", |Factors(xss)| {
            equal(("length", cp(xss).count()), ("product", xss.iter().map(Vec::len).product()))?;
            told_by(xss)
        }),
        Law::new("cp-filter", "filter (all p) . cp = cp . map (filter p)", |Factors(xss)| {
            let p = |x: &u8| *x != 0;
            let after = cp(xss.clone()).filter(|xs| xs.iter().all(p)).collect_vec();
            let before = cp(xss.iter().map(|xs| xs.iter().copied().filter(p).collect_vec()));
            let told = !after.is_empty() && after.len() < cp(xss).count();
            equal(("filter after", after), ("filter before", before.collect()))?;
            told_if(told)
        }),
    ]
}
