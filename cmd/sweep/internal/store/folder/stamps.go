package folder

import "path/filepath"

// stampsName has what the last run knew of its programs' files, which saves reading them again.
const stampsName = "store/stamps.json"

// ReadStamps returns what [SaveStamps] saved in dir, or nil if that is missing or
// damaged. It needs no lock.
func ReadStamps[S any](dir string) (stamps map[string]S) {
	if readJSON(filepath.Join(dir, stampsName), &stamps) != nil {
		return nil
	}
	return stamps
}

// SaveStamps takes stamps by the names of their files.
func SaveStamps[S any](f *Folder, stamps map[string]S) error {
	return f.replace(jsonFile(stampsName, stamps))
}
