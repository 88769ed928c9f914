package chart

// A figure is a chart before it is laid out.
type figure struct {
	name    string
	heading string   // the user's own title, if any
	title   string   // what is drawn, and whose it is
	details []string // sentences on games and intervals
	omitted string   // a sentence on what is left out, if anything is
	caption string   // stands for the title outside the picture, if set
	foot    string
	alt     string

	legendTitle string
	legend      []key
	ramp        *ramp

	panels  []panel
	columns int   // of panels, or 0 for as many as fit
	panel   point // the size that suits each
	rigid   bool  // whether a panel keeps that size where there is more room
	size    point // of the whole, or zero to suit the panels
}

// A key is an entry in the legend. It shows whichever of its parts are set.
type key struct {
	label  string
	swatch colour
	pen    pen
	symbol symbol // in the pen's colour
}

type panel struct {
	title string
	x, y  axis
	aside []tick // figures to the right, placed on y
	draw  func(plane)
}

// A plane is a panel's place on the sheet.
type plane struct {
	*sheet
	box
	x, y *axis
}

func (p plane) at(x, y float64) point {
	return point{p.left + p.x.fraction(x)*p.box.width(), p.bottom - p.y.fraction(y)*p.box.height()}
}
