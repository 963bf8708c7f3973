package hotel

// Span is an inclusive range of nights. A zero end is open.
type Span struct {
	From, To Date
}

// Check refuses a span that runs backwards.
func (s Span) Check() error {
	if s.To != 0 && s.To < s.From {
		return Invalidf("to, %s, is before from, %s", s.To, s.From)
	}
	return nil
}

// Covers reports whether night lies in s.
func (s Span) Covers(night Date) bool { return s.From <= night && (s.To == 0 || night <= s.To) }

// Within returns the half-open range of positions that s covers among the n
// nights from first on.
func (s Span) Within(first Date, n int) (start, end int) {
	start, end = max(0, min(n, s.From.Sub(first))), n
	if s.To != 0 {
		end = max(start, min(n, s.To.Sub(first)+1))
	}
	return start, end
}

// String returns the one night, or the first and the last.
func (s Span) String() string {
	if s.From == s.To {
		return s.From.String()
	}
	return s.From.String() + " to " + s.To.String()
}
