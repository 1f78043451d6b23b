import Pearl.Expand

/-!
# Deleting choices

A prune and a split both only delete. That keeps the order of the grids, and cannot go on for ever.
-/
namespace Pearl
open List

variable {α : Type} {s : Shape}

/-- Each cell of the first is that of the second, less some choices. -/
abbrev Within : Matrix (List α) → Matrix (List α) → Prop := Each (Each Sublist)

/-- How many choices there are in all. -/
def size (m : Matrix (List α)) : Nat := (m.map fun row => (row.map length).sum).sum

theorem Each.sum_le {R : α → α → Prop} {f : α → Nat} (h : ∀ x y, R x y → f x ≤ f y ∧ (f x = f y → x = y))
    {xs ys : List α} (each : Each R xs ys) :
    (xs.map f).sum ≤ (ys.map f).sum ∧ ((xs.map f).sum = (ys.map f).sum → xs = ys) := by
  induction each with
  | nil => simp
  | cons r _ ih => have := h _ _ r; simp only [map_cons, sum_cons, cons.injEq]; exact ⟨by omega, fun _ => ⟨this.2 (by omega), ih.2 (by omega)⟩⟩

namespace Within
variable {a b c : Matrix (List α)}

theorem refl (m : Matrix (List α)) : Within m m := Each.refl (Each.refl Sublist.refl) m

theorem trans (first : Within a b) (second : Within b c) : Within a c :=
  Each.trans (R := Each Sublist) (Each.trans (R := Sublist) Sublist.trans) first second

theorem size_le (h : Within a b) : size a ≤ size b ∧ (size a = size b → a = b) :=
  Each.sum_le (fun _ _ => Each.sum_le fun _ _ less => ⟨less.length_le, less.eq_of_length⟩) h

theorem size_lt (h : Within a b) (ne : a ≠ b) : size a < size b :=
  Nat.lt_of_le_of_ne (size_le h).1 fun same => ne ((size_le h).2 same)

theorem square (h : Within a b) (sq : Square s b) : Square s a :=
  ⟨h.length_eq.trans sq.1, fun row there =>
    let ⟨other, there, less⟩ := h.left row there
    less.length_eq.trans (sq.2 other there)⟩

theorem tidy (h : Within a b) (tidy : Tidy b) : Tidy a := fun row there cell here =>
  let ⟨other, there, less⟩ := h.left row there
  let ⟨larger, here, less⟩ := less.left cell here
  (tidy other there larger here).sublist less

theorem expand_sublist (h : Within a b) : expand a <+ expand b := by
  refine cp_sublist ?_
  induction h with
  | nil => exact .nil
  | cons first _ ih => exact .cons (cp_sublist first) ih

theorem of_tables {f g : Cell → List α} (h : ∀ p, s.Has p → f p <+ g p) : Within (table s f) (table s g) :=
  Each.of_maps _ fun r hr => Each.of_maps _ fun c hc => h (r, c) ⟨mem_range.1 hr, mem_range.1 hc⟩

end Within
end Pearl
