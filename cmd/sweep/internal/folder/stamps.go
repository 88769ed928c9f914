package folder

import (
	"path/filepath"

	"sweep/cmd/sweep/internal/external"
)

const stampsName = "store/stamps.json"

// ReadStamps returns what the last run in dir knew of its programs' files. It needs no
// lock. They only save time, so if they are missing or damaged there are none.
func ReadStamps(dir string) (stamps external.Stamps) {
	if readJSON(filepath.Join(dir, stampsName), &stamps) != nil {
		return nil
	}
	return stamps
}

// SaveStamps replaces those that [ReadStamps] returns.
func (f *Folder) SaveStamps(stamps external.Stamps) error {
	return f.replace(jsonFile(stampsName, stamps))
}
