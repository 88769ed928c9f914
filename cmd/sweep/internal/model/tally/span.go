package tally

// A Span is the games numbered After+1 to Last.
type Span struct {
	After int64 `json:"after"`
	Last  int64 `json:"last"`
}

// Len returns the number of games in the span.
func (s Span) Len() int64 { return s.Last - s.After }

// Has reports whether a game lies in the span.
func (s Span) Has(game int64) bool { return s.After < game && game <= s.Last }
