package folder

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// derived lists the files that sweep made in a folder, and what it made them
// from. No other file is ever removed.
type derived struct {
	Manifest string   `json:"manifest"`
	Results  string   `json:"results"`
	Files    []string `json:"files"`
	// Games is the Results that [GamesFile] was made from, if there is one. The
	// store cannot make that file again, so it outlasts a change of Manifest.
	Games string `json:"games,omitempty"`
}

// GamesFile has a row for each game.
const GamesFile = "games.csv"

const derivedName = "store/derived.json"

// readDerived treats a missing or damaged list as empty, which errs on the side
// of keeping files.
func (f *Folder) readDerived() (list derived) {
	data, _ := os.ReadFile(filepath.Join(f.Dir, derivedName))
	if json.Unmarshal(data, &list) != nil {
		return derived{}
	}
	return list
}

// prune removes files, and then records list.
func (f *Folder) prune(list derived, files []string) error {
	root, err := os.OpenRoot(f.Dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, name := range files {
		if err := root.Remove(name); err != nil && !errors.Is(err, os.ErrNotExist) && filepath.IsLocal(name) {
			return err
		}
		if parent := filepath.Dir(name); parent != "." {
			_ = root.Remove(parent) // succeeds once it is empty
		}
	}
	return f.writeDerived(list)
}

func (f *Folder) writeDerived(list derived) error {
	slices.Sort(list.Files)
	data, err := json.Marshal(list)
	if err != nil {
		return err
	}
	return f.replaceWith(derivedName, append(data, '\n'))
}

// An Output writes the files that derive from one set of results. It is safe
// for concurrent use.
type Output struct {
	folder *Folder
	mu     sync.Mutex
	list   derived
}

// Output starts on the files for the results with this fingerprint, which must
// cover all that [GamesFile] shows. Files made from other results are removed.
func (f *Folder) Output(results string) (*Output, error) {
	o := &Output{folder: f, list: f.readDerived()}
	var outdated []string
	if o.list.Results != results {
		outdated, o.list.Results, o.list.Files = o.list.Files, results, nil
	}
	if o.list.Games != "" && o.list.Games != results {
		outdated, o.list.Games = append(outdated, GamesFile), ""
	}
	return o, f.prune(o.list, outdated)
}

// Write makes a file. Its name is relative to the folder, with forward slashes,
// and its last part must differ from that of any file being written meanwhile.
func (o *Output) Write(name string, write func(io.Writer) error) error {
	// It is listed first, so that no kill leaves a file that nobody will remove.
	var err error
	o.mu.Lock()
	if name == GamesFile {
		o.list.Games = o.list.Results
		err = o.folder.writeDerived(o.list)
	} else if !slices.Contains(o.list.Files, name) {
		o.list.Files = append(o.list.Files, name)
		err = o.folder.writeDerived(o.list)
	}
	o.mu.Unlock()
	if err != nil {
		return err
	}
	return o.folder.replace(name, write)
}
