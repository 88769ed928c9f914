package runner

import (
	"sync"

	"sweep/cmd/sweep/internal/engine"
)

// ExampleKey is the key of notes that each hold a matchup which was played. A block's
// own key is only a hash, so these let a later command play again some games of cells
// that its file does not list.
const ExampleKey = "example"

// examples picks, for each code, the matchups of its 1st, 2nd, 4th, 8th... blocks.
type examples struct {
	mu     sync.Mutex
	blocks map[string]int  // by code
	picked map[string]bool // by key
}

func (e *examples) pick(m *engine.Matchup) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.blocks == nil {
		e.blocks, e.picked = map[string]int{}, map[string]bool{}
	}
	if e.picked[m.Key] {
		return false
	}
	e.blocks[m.Code]++
	if n := e.blocks[m.Code]; n&(n-1) != 0 {
		return false
	}
	e.picked[m.Key] = true
	return true
}

// keepExamples stores those of a block's matchups that are picked.
func (r *Runner) keepExamples(b *Block) error {
	for _, m := range b.Matchups {
		if m == nil || !r.examples.pick(m) {
			continue
		}
		if err := r.Store.AddNote(ExampleKey, m); err != nil {
			return err
		}
	}
	return nil
}
