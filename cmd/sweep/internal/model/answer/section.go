package answer

// A Section is a heading with a grid, and then some notes.
type Section struct {
	Heading string   `json:"heading,omitzero"`
	Grid    *Grid    `json:"grid,omitzero"` // may be nil
	Notes   []string `json:"notes,omitzero"`
}

// A Grid is a table of rounded figures, for people.
type Grid struct {
	Header []string   `json:"header,omitzero"`
	Rows   [][]string `json:"rows,omitzero"`
	// Text is the number of leading columns that are aligned left; so is the
	// last, if Remarks is set.
	Text    int  `json:"text,omitzero"`
	Remarks bool `json:"remarks,omitzero"`
	// CellNumbers says that the column after the text holds numbers of cells, to
	// which the page links.
	CellNumbers bool `json:"cell_numbers,omitzero"`
	// Games, if set, has a game for each row, which the last column names and the
	// page links to.
	Games []Game `json:"games,omitzero"`
	// Links, if set, has one for each row.
	Links []Link `json:"links,omitzero"`
}

// A Link ties a row of a grid to the rest of the page.
type Link struct {
	// Names has what sentences and the rows of a [Forest] call it. They lead to it.
	Names []string `json:"names,omitzero"`
	// Cell, if not 0, is the number of the cell to which its leading words lead.
	Cell int `json:"cell,omitzero"`
}

// Left reports whether a column is aligned left.
func (g *Grid) Left(column int) bool {
	return column < g.Text || g.Remarks && column == len(g.Header)-1
}

// A Part is something that a terminal shows, in one or more layouts. It gets the
// first whose grids fit its width, or else the last.
type Part struct {
	Layouts [][]Section `json:"layouts,omitzero"`
}

// Plain returns a part that has one layout.
func Plain(sections ...Section) Part { return Part{Layouts: [][]Section{sections}} }
