package store

import "maps"

// Retired has, for each code, the journals whose games it no longer plays the same
// way. Their records are stale, as those of other code are.
type Retired map[string][]int

const retiredKey = "retired"

// Code returns the code with these names, and what has been retired of it.
func (s *Store) Code(now, former string) Code {
	s.mu.Lock()
	defer s.mu.Unlock()
	return Code{Now: now, Former: former, Retired: s.retired[now]}
}

// Retired returns a copy of what is retired.
func (s *Store) Retired() Retired {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.retired)
}

// SetRetired says which of a code's journals are retired. That holds only for this
// Store until [Store.SaveRetired] is called.
func (s *Store) SetRetired(code string, journals []int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(journals) == 0 {
		delete(s.retired, code)
		return
	}
	if s.retired == nil {
		s.retired = Retired{}
	}
	s.retired[code] = journals
}

// SaveRetired stores what is retired, if anything is or was.
func (s *Store) SaveRetired() error {
	retired := s.Retired()
	if retired == nil {
		return nil
	}
	return s.WriteNote(retiredKey, retired)
}
