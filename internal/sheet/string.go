package sheet

// String returns the cell as a reader sees it.
func (c Cell) String() string { return c.text }
