import Pearl.Expand

/-!
# 1. The specification is right

`solveNaive` lists the solutions of a puzzle, each once. What a solution is, is said here with rows, columns
and boxes, and with no view.
-/
namespace Pearl
open List

variable {s : Shape}

/-- Two cells are in one row, one column or one box. -/
def Shape.Peers (s : Shape) (p q : Cell) : Prop :=
  p.1 = q.1 ∨ p.2 = q.2 ∨ (p.1 / s.height = q.1 / s.height ∧ p.2 / s.width = q.2 / s.width)

structure IsPuzzle (s : Shape) (puzzle : Matrix Nat) : Prop where
  square : Square s puzzle
  digits : ∀ p, s.Has p → entry puzzle p ≤ s.side

structure Solves (s : Shape) (puzzle grid : Matrix Nat) : Prop where
  square : Square s grid
  digits : ∀ p, s.Has p → 1 ≤ entry grid p ∧ entry grid p ≤ s.side
  givens : ∀ p, s.Has p → entry puzzle p ≠ 0 → entry grid p = entry puzzle p
  valid : ∀ p q, s.Has p → s.Has q → s.Peers p q → entry grid p = entry grid q → p = q

theorem nodup_map_range {α : Type} {f : Nat → α} {n : Nat} :
    ((range n).map f).Nodup ↔ ∀ i j, i < n → j < n → f i = f j → i = j := by
  simp only [Nodup, pairwise_map]
  simp only [pairwise_iff_getElem, length_range, getElem_range]
  grind

/-- A view has no repeat in a row just if no two cells that it puts in one row have the same digit. -/
theorem IsView.all_nodups {α : Type} [DecidableEq α] {view : {α : Type} → Matrix α → Matrix α}
    {move : Cell → Cell} (v : IsView s view move) (f : Cell → α) :
    (view (table s f)).all nodups ↔ ∀ p q, s.Has p → s.Has q → (move p).1 = (move q).1 → f p = f q → p = q := by
  rw [v.of_table]
  simp only [table, all_eq_true, forall_mem_map, mem_range, nodups, decide_eq_true_eq, nodup_map_range, Function.comp]
  constructor
  · intro h p q hp hq row same
    have := h (move p).1 (v.inside p hp).1 (move p).2 (move q).2 (v.inside p hp).2 (v.inside q hq).2
    have := v.twice p hp
    have := v.twice q hq
    have : move p = ((move p).1, (move p).2) ∧ move q = ((move q).1, (move q).2) := ⟨rfl, rfl⟩
    grind
  · intro h r hr i j hi hj same
    have := h _ _ (v.inside (r, i) ⟨hr, hi⟩) (v.inside (r, j) ⟨hr, hj⟩)
    have := v.twice (r, i) ⟨hr, hi⟩
    have := v.twice (r, j) ⟨hr, hj⟩
    grind

theorem same_box {p q : Cell} (hp : s.Has p) (hq : s.Has q) :
    (s.inBox p).1 = (s.inBox q).1 ↔ p.1 / s.height = q.1 / s.height ∧ p.2 / s.width = q.2 / s.width := by
  have first := div_mod_of_lt (p.1 / s.height) (Shape.div_width_lt hp.2)
  have second := div_mod_of_lt (q.1 / s.height) (Shape.div_width_lt hq.2)
  simp only [Shape.inBox]
  exact ⟨fun h => by rw [h] at first; omega, fun ⟨a, b⟩ => by rw [a, b]⟩

theorem complete_table (f : Cell → Nat) :
    complete s (table s f) ↔ ∀ p q, s.Has p → s.Has q → s.Peers p q → f p = f q → p = q := by
  simp only [complete, Bool.and_eq_true, rows_isView.all_nodups, cols_isView.all_nodups, boxs_isView.all_nodups]
  constructor
  · rintro ⟨⟨byRow, byCol⟩, byBox⟩ p q hp hq (peers | peers | peers)
    · exact byRow p q hp hq peers
    · exact byCol p q hp hq peers
    · exact byBox p q hp hq ((same_box hp hq).2 peers)
  · exact fun h => ⟨⟨fun p q hp hq e => h p q hp hq (.inl e), fun p q hp hq e => h p q hp hq (.inr (.inl e))⟩,
      fun p q hp hq e => h p q hp hq (.inr (.inr ((same_box hp hq).1 e)))⟩

theorem Square.choices {g : Matrix Nat} (sq : Square s g) : Square s (choices s g) := by
  simpa [Square, Pearl.choices] using sq

theorem tidy_choices (g : Matrix Nat) : Tidy (choices s g) := by
  simp only [Tidy, choices, forall_mem_map]
  intro _ _ v _
  split <;> simp [nodup_range']

/-- **`solveNaive` gives exactly the solutions.** -/
theorem mem_solveNaive {puzzle grid : Matrix Nat} (h : IsPuzzle s puzzle) :
    grid ∈ solveNaive s puzzle ↔ Solves s puzzle grid := by
  have key (sq : Square s grid) : grid ∈ solveNaive s puzzle ↔ Solves s puzzle grid := by
    conv => lhs; rw [sq.eq_table, h.square.eq_table]
    rw [solveNaive, solutions, mem_filter, choices, map_table, mem_expand, complete_table]
    have picks (p) (hp : s.Has p) :
        entry grid p ∈ (if entry puzzle p = 0 then range' 1 s.side else [entry puzzle p]) ↔
          (1 ≤ entry grid p ∧ entry grid p ≤ s.side) ∧ (entry puzzle p ≠ 0 → entry grid p = entry puzzle p) := by
      have := h.digits p hp
      split <;> simp [mem_range'_1] <;> omega
    exact ⟨fun ⟨all, valid⟩ => ⟨sq, fun p hp => ((picks p hp).1 (all p hp)).1, fun p hp => ((picks p hp).1 (all p hp)).2, valid⟩,
      fun it => ⟨fun p hp => (picks p hp).2 ⟨it.digits p hp, it.givens p hp⟩, it.valid⟩⟩
  exact ⟨fun there => (key (h.square.choices.of_mem_expand (mem_filter.1 there).1)).1 there,
    fun solves => (key solves.square).2 solves⟩

/-- **It gives each once.** -/
theorem nodup_solveNaive {puzzle : Matrix Nat} (sq : Square s puzzle) : (solveNaive s puzzle).Nodup :=
  (nodup_expand sq.choices (tidy_choices puzzle)).filter _

end Pearl
