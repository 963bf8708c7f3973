package demand

// ratio is a quotient of two sums.
type ratio struct{ over, under float64 }

func (r *ratio) add(weight float64, other ratio) {
	r.over += weight * other.over
	r.under += weight * other.under
}

// toward returns the quotient, drawn to guess as if it had been seen with that weight.
func (r *ratio) toward(guess, weight float64) float64 {
	return (r.over + weight*guess) / (r.under + weight)
}
