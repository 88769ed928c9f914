package journal

import (
	"sweep/cmd/sweep/internal/model/tally"
)

// Controls has, by code, the fingerprints of the control games by which machines are compared.
type Controls map[string]tally.Prints

// Differ reports whether any code that both have plays differently.
func (c Controls) Differ(other Controls) bool {
	for name, prints := range c {
		if _, differ := prints.Differ(other[name]); differ {
			return true
		}
	}
	return false
}

const controlsKey = "controls"

// Save makes these a store's controls.
func (c Controls) Save(stored *Store) error { return stored.Put(controlsKey, c) }

// StoredControls returns what was saved last.
func StoredControls(stored *Store) (controls Controls, err error) {
	_, err = stored.Get(controlsKey, &controls)
	return controls, err
}
