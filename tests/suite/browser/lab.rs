//! The Lab tab, from the student's end and the lecturer's.

use super::*;
use crate::common::{pearl, scratch};

const EXAM: &str = "docs/sheets/exam.sheet";

#[test]
#[ignore = "needs browsers and the playground"]
fn answers_are_marked_as_they_are_typed_and_are_kept_and_handed_in() {
    for mut tab in in_each_browser("tab=lab") {
        assert_eq!(tab.text("#score"), "0 of 20 marks");
        assert!(!tab.text("#exercises").contains("hidden law"));
        tab.fill("#answer-myExpand", "myExpand = reverse . cp . map cp");
        tab.until("$('.feedback pre').textContent.includes('fails here')");
        tab.fill("#answer-myExpand", "myExpand = cp . map cp");
        tab.reload();
        tab.until("$('#score').textContent == '2 of 20 marks'");
    }
    let mut tab = open("tab=lab");
    tab.give_file("#work [type=file]", "old.sheet", &std::fs::read_to_string(EXAM).unwrap());
    tab.until("$('#score').textContent == '20 of 20 marks'");
    let [name, text] = tab.saved_by("#hand-in");
    std::fs::write(scratch(&name), text).unwrap();
    let marked = pearl(&format!("mark {EXAM} {}", scratch(&name)), "");
    assert!(marked.status == 0 && !marked.out.contains("note:"), "{marked:?}");
}

#[test]
#[ignore = "needs browsers and the playground"]
fn a_lecturer_makes_a_page_with_a_sheet_in_it_and_no_secret() {
    let sheet = "sheet Week </script> 1\nexercise twice: define\ntwice :: Int -> Int\nlaw two: twice 1 = 2\n\
        hidden law all: twice n = 4242 * n - 4240 * n\nanswer twice\ntwice n = 1717 * n - 1715 * n\nend\n";
    let mut tab = open("tab=lab");
    tab.give_file("#setting [type=file]", "week.sheet", sheet);
    tab.until("$('#score').textContent == '0 of 1 marks'");
    tab.click("#lab-panel summary");
    let [name, page] = tab.saved_by("#save-page");
    assert!(!page.contains("4242 * n") && !page.contains("1717 * n"));
    std::fs::write(scratch(&name), page).unwrap();

    tab.go(&format!("file://{}", scratch(&name)));
    tab.until("$('#exercises h2').textContent == 'Week </script> 1'");
    tab.fill("#answer-twice", "twice n = n + n");
    tab.until("$('#score').textContent == '1 of 1 marks'");
}
