import Pearl.Sudoku

/-!
# Lists, and the Cartesian product

A cell's choices may repeat, so the measure of all that follows is how often a grid is in a list.
-/
namespace Pearl
open List

variable {α β γ ι : Type}

/-- Two lists of one length, whose items are related in pairs. -/
inductive Each (R : α → β → Prop) : List α → List β → Prop
  | nil : Each R [] []
  | cons {x y xs ys} : R x y → Each R xs ys → Each R (x :: xs) (y :: ys)

namespace Each
variable {R : α → β → Prop} {xs : List α} {ys : List β}

theorem length_eq (h : Each R xs ys) : xs.length = ys.length := by
  induction h <;> simp [*]

theorem left (h : Each R xs ys) : ∀ x ∈ xs, ∃ y ∈ ys, R x y := by
  induction h <;> grind

theorem right (h : Each R xs ys) : ∀ y ∈ ys, ∃ x ∈ xs, R x y := by
  induction h <;> grind

theorem of_maps {f : ι → α} {g : ι → β} (is : List ι) (h : ∀ i ∈ is, R (f i) (g i)) :
    Each R (is.map f) (is.map g) := by
  induction is with
  | nil => exact nil
  | cons i is ih => exact cons (h i (by simp)) (ih fun j hj => h j (by simp [hj]))

theorem refl {R : α → α → Prop} (h : ∀ x, R x x) (xs : List α) : Each R xs xs := by
  simpa using of_maps (f := id) (g := id) xs fun x _ => h x

theorem trans {R : α → α → Prop} (h : ∀ {x y z}, R x y → R y z → R x z) {xs ys zs : List α}
    (first : Each R xs ys) (second : Each R ys zs) : Each R xs zs := by
  induction first generalizing zs with
  | nil => exact second
  | cons r _ ih => cases second with | cons r' rest => exact cons (h r r') (ih rest)

end Each

theorem mem_cp {ys : List α} {xss : List (List α)} : ys ∈ cp xss ↔ Each (· ∈ ·) ys xss := by
  induction xss generalizing ys with
  | nil => exact ⟨fun h => by simp [cp] at h; exact h ▸ .nil, fun h => by cases h; simp [cp]⟩
  | cons xs xss ih =>
    simp only [cp, mem_flatMap, mem_map]
    constructor
    · rintro ⟨x, hx, zs, hzs, rfl⟩
      exact .cons hx (ih.1 hzs)
    · rintro (_ | ⟨hx, rest⟩)
      exact ⟨_, hx, _, ih.2 rest, rfl⟩

theorem flatMap_sublist {f g : α → List β} {xs ys : List α} (h : xs <+ ys) (each : ∀ x, f x <+ g x) :
    xs.flatMap f <+ ys.flatMap g := by
  induction h with
  | slnil => simp
  | cons y _ ih => exact ih.trans (by simp)
  | cons_cons y _ ih => exact (each y).append ih

/-- Deleting from the factors deletes from the product, and keeps its order. -/
theorem cp_sublist {xss yss : List (List α)} (h : Each Sublist xss yss) : cp xss <+ cp yss := by
  induction h with
  | nil => simp
  | cons first _ ih => exact flatMap_sublist first fun _ => ih.map _

theorem cp_singles (xs : List α) : cp (xs.map ([·])) = [xs] := by
  induction xs <;> simp [cp, *]

def product : List Nat → Nat
  | [] => 1
  | n :: ns => n * product ns

theorem product_perm {ms ns : List Nat} (h : ms ~ ns) : product ms = product ns := by
  induction h <;> grind [product]

theorem product_flatMap (f : ι → List Nat) (is : List ι) :
    product (is.flatMap f) = product (is.map (product ∘ f)) := by
  have append (ms ns) : product (ms ++ ns) = product ms * product ns := by
    induction ms <;> simp [product, Nat.mul_assoc, *]
  induction is <;> simp [product, *]

theorem product_pos {ns : List Nat} : 0 < product ns ↔ ∀ n ∈ ns, 0 < n := by
  induction ns with
  | nil => simp [product]
  | cons n ns ih => rw [product, forall_mem_cons, ← ih]; simp [Nat.pos_iff_ne_zero, Nat.mul_eq_zero]

theorem product_le_one {ns : List Nat} (h : ∀ n ∈ ns, n ≤ 1) : product ns ≤ 1 := by
  induction ns with
  | nil => simp [product]
  | cons n ns ih => exact Nat.mul_le_mul (h n (by simp)) (ih fun m hm => h m (by simp [hm]))

section
variable [BEq α] [LawfulBEq α]

/-- A selection is in the product as often as there are ways to pick its items. -/
theorem count_cp (pick : ι → α) (factor : ι → List α) (is : List ι) :
    count (is.map pick) (cp (is.map factor)) = product (is.map fun i => count (pick i) (factor i)) := by
  have step (y : α) (ys xs) (yss : List (List α)) :
      count (y :: ys) (flatMap (fun x => yss.map (x :: ·)) xs) = count y xs * count ys yss := by
    induction xs with
    | nil => simp
    | cons x xs ih =>
      have : count (y :: ys) (yss.map (x :: ·)) = if x == y then count ys yss else 0 := by
        by_cases same : x = y <;> simp [count, Function.comp_def, same]
      by_cases same : x = y <;> simp_all [Nat.add_mul, Nat.add_comm]
  induction is <;> simp [cp, product, *]

/-- What a deletion did not touch is still there in the same order. -/
theorem filter_eq_of_counts {p : α → Bool} {xs ys : List α} (h : xs <+ ys)
    (same : ∀ y ∈ ys, p y → count y xs = count y ys) : xs.filter p = ys.filter p := by
  refine (h.filter p).eq_of_length (Perm.length_eq (perm_iff_count.2 fun y => ?_))
  by_cases passes : p y
  · rw [count_filter passes, count_filter passes]
    by_cases there : y ∈ ys
    · exact same y there passes
    · rw [count_eq_zero.2 there, count_eq_zero.2 fun hy => there (h.subset hy)]
  · rw [count_eq_zero.2 (by simp [passes]), count_eq_zero.2 (by simp [passes])]

end

theorem flatMap_perm {f g : α → List β} (xs : List α) (h : ∀ x ∈ xs, f x ~ g x) :
    xs.flatMap f ~ xs.flatMap g := by
  induction xs with
  | nil => simp
  | cons x xs ih => exact (h x (by simp)).append (ih fun y hy => h y (by simp [hy]))

/-- Two loops may change places, up to order. -/
theorem flatMap_swap (f : α → β → List γ) (xs : List α) (ys : List β) :
    xs.flatMap (fun x => ys.flatMap (f x)) ~ ys.flatMap fun y => xs.flatMap (f · y) := by
  classical
  induction xs with
  | nil => simp
  | cons x xs ih =>
    refine (ih.append_left _).trans (perm_iff_count.2 fun z => ?_)
    clear ih
    induction ys with
    | nil => rfl
    | cons y ys ih => simp only [flatMap_cons, count_append] at ih ⊢; omega

end Pearl
