import Pearl.Within

/-!
# `expand1` partitions the grids, and the guards of `search` are sound
-/
namespace Pearl
open List

variable {α β : Type} {s : Shape}

/-- If the parts of an item share out its values, those of the list share out their product. -/
theorem cp_splitFirst {test : α → Bool} {parts : α → List α} {values : α → List β}
    (h : ∀ x, values x ~ (parts x).flatMap values) (xs : List α) :
    cp (xs.map values) ~ (splitFirst test parts xs).flatMap fun ys => cp (ys.map values) := by
  induction xs with
  | nil => simp [splitFirst]
  | cons x xs ih =>
    unfold splitFirst
    split <;> simp only [map_cons, cp, flatMap_map]
    · exact ((h x).flatMap_right _).trans (by rw [flatMap_assoc])
    · refine (flatMap_perm _ fun y _ => ?_).trans (flatMap_swap _ _ _)
      simpa only [map_flatMap] using ih.map (y :: ·)

theorem expand_expand1 (m : Matrix (List α)) : expand m ~ (expand1 m).flatMap expand := by
  refine cp_splitFirst (fun row => ?_) m
  simpa using cp_splitFirst (values := id) (test := isSmallestOpen m) (parts := (·.map ([·])))
    (fun cell => by simp [flatMap_map]) row

theorem splitFirst_less {R : α → α → Prop} (refl : ∀ x, R x x) {test : α → Bool} {parts : α → List α}
    (h : ∀ x, test x → ∀ y ∈ parts x, R y x ∧ y ≠ x) (xs : List α) (some : xs.any test) :
    ∀ ys ∈ splitFirst test parts xs, Each R ys xs ∧ ys ≠ xs := by
  induction xs with
  | nil => simp at some
  | cons x xs ih =>
    unfold splitFirst
    split <;> refine forall_mem_map.2 fun part there => ?_
    · have ⟨less, ne⟩ := h x ‹_› part there
      exact ⟨.cons less (.refl refl xs), by simp [ne]⟩
    · have ⟨less, ne⟩ := ih (by grind) part there
      exact ⟨.cons (refl x) less, by simp [ne]⟩

def allSingle (m : Matrix (List α)) : Bool := m.all (·.all single)

variable [DecidableEq α] {m : Matrix (List α)}

theorem solutions_of_parts {parts : List (Matrix (List α))} (h : expand m ~ parts.flatMap expand) :
    parts.flatMap (solutions s) ~ solutions s m :=
  ((h.filter (complete s)).trans (.of_eq filter_flatMap)).symm

/-- A matrix that is neither blocked nor solved has an open cell, so each of its parts is smaller. -/
theorem expand1_less (unblocked : ¬blocked s m) (unsolved : ¬allSingle m) :
    ∀ part ∈ expand1 m, Within part m ∧ part ≠ m := by
  refine splitFirst_less (Each.refl Sublist.refl) (splitFirst_less Sublist.refl fun cell isIt => ?_) m ?_
  · have : cell.length > 1 := by simp [isSmallestOpen] at isIt; exact isIt.1
    exact forall_mem_map.2 fun d there => ⟨by simpa, by grind⟩
  · obtain ⟨row, hrow, cell, hcell, notOne⟩ : ∃ row ∈ m, ∃ cell ∈ row, cell.length ≠ 1 := by
      simpa [allSingle, single] using unsolved
    have notEmpty : cell ≠ [] := fun e => unblocked (by simp [blocked]; grind)
    have isOpen : cell.length ∈ (m.flatten.map length).filter (· > 1) := by
      have := length_pos_iff.2 notEmpty
      exact mem_filter.2 ⟨mem_map_of_mem (mem_flatten.2 ⟨row, hrow, hcell⟩), by simp; omega⟩
    obtain ⟨least, isLeast⟩ := Option.isSome_iff_exists.1 (isSome_min?_of_mem isOpen)
    obtain ⟨there, large⟩ := mem_filter.1 (min?_mem isLeast)
    obtain ⟨smallest, somewhere, rfl⟩ := mem_map.1 there
    obtain ⟨row, hrow, hcell⟩ := mem_flatten.1 somewhere
    refine any_eq_true.2 ⟨row, hrow, any_eq_true.2 ⟨smallest, hcell, ?_⟩⟩
    simp only [isSmallestOpen, isLeast, large, BEq.rfl, Bool.and_self]

omit [DecidableEq α] in
theorem fixed_sublist {picked : List α} {row : Row (List α)} (h : Each (· ∈ ·) picked row) : fixed row <+ picked := by
  induction h with
  | nil => simp [fixed]
  | @cons x cell _ _ there _ ih =>
    by_cases one : single cell
    · obtain ⟨d, rfl⟩ := length_eq_one_iff.1 (beq_iff_eq.1 one)
      simpa [fixed, one, mem_singleton.1 there] using ih
    · simpa [fixed, one] using ih.cons x

variable [Inhabited α]

/-- A blocked matrix has no solution. -/
theorem blocked_sound (sq : Square s m) (h : blocked s m) : solutions s m = [] := by
  refine filter_eq_nil_iff.2 fun g there passes => ?_
  have noEmpty : ∀ row ∈ m, ∀ cell ∈ row, cell ≠ [] := fun row hrow cell hcell =>
    let ⟨_, _, picks⟩ := rows_of_mem_expand there row hrow
    let ⟨_, _, member⟩ := (mem_cp.1 picks).right cell hcell
    ne_nil_of_mem member
  have consistent {view : {α : Type} → Matrix α → Matrix α} {move} (v : IsView s view move)
      (distinct : (view g).all nodups) : (view m).all (nodups ∘ fixed) := by
    refine all_eq_true.2 fun row hrow => ?_
    obtain ⟨picked, hpicked, picks⟩ := rows_of_mem_expand ((v.expand_view sq).subset (mem_map_of_mem there)) row hrow
    exact decide_eq_true ((of_decide_eq_true (all_eq_true.1 distinct picked hpicked)).sublist (fixed_sublist (mem_cp.1 picks)))
  simp only [complete, Bool.and_eq_true] at passes
  have isSafe : safe s m := by
    simp only [safe, groups, all_append, consistent rows_isView passes.1.1, consistent cols_isView passes.1.2,
      consistent boxs_isView passes.2, Bool.and_self]
  simp [blocked, isSafe] at h
  grind

/-- A matrix that is all fixed and not blocked has just the one solution. -/
theorem solved_sound (sq : Square s m) (unblocked : ¬blocked s m) (solved : allSingle m) :
    solutions s m = [m.map (map (·.headD default))] := by
  have e : m = (m.map (map (·.headD default))).map (map ([·])) := by
    simp only [map_map]
    refine (map_id m).symm.trans (map_congr_left fun row hrow => ?_)
    simp only [Function.comp, map_map]
    refine (map_id row).symm.trans (map_congr_left fun cell hcell => ?_)
    obtain ⟨d, rfl⟩ := length_eq_one_iff.1 (beq_iff_eq.1 (all_eq_true.1 (all_eq_true.1 solved row hrow) cell hcell))
    rfl
  have hg : Square s (m.map (map (·.headD default))) := by simpa [Square] using sq
  generalize m.map (map (·.headD default)) = g at e hg
  subst e
  have fixedAll (row : Row α) : fixed (row.map ([·])) = row := by
    induction row <;> simp_all [fixed, single]
  have isSafe : safe s (g.map (map ([·]))) := by simp only [blocked] at unblocked; grind
  have passes : complete s g := by
    simpa only [complete, safe, groups, all_append, rows_isView.natural _ hg, cols_isView.natural _ hg,
      boxs_isView.natural _ hg, all_map, Function.comp_def, fixedAll] using isSafe
  simp [solutions, expand, Function.comp_def, cp_singles, passes]

end Pearl
