package folder

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	fastjson "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/klauspost/compress/gzip"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
)

// The history has a folder for each answer, named by its number, with these in it.
const (
	historyDir   = "store/history"
	entryName    = "entry.json" // written last, so that a folder without it is no entry
	answerName   = "answer.json.gz"
	questionName = "question.json"
	keptDir      = "files" // for those that nothing can make again
)

func inHistory(number int, name string) string {
	return fmt.Sprintf("%s/%d/%s", historyDir, number, name)
}

// An Entry describes one of the answers that a folder has held.
type Entry struct {
	Number     int       `json:"-"` // from 1
	Labels     []string  `json:"labels,omitempty"`
	Time       time.Time `json:"time"`
	Study      string    `json:"study"`
	Headline   string    `json:"headline"`
	Unfinished bool      `json:"unfinished,omitempty"`
	// Changed says how its question differs from that of the entry before.
	Changed []string `json:"changed,omitempty"`

	// Hash is that of its experiment. Fingerprint covers its question and its result.
	Hash        string `json:"experiment"`
	Fingerprint string `json:"fingerprint"`
}

// NewEntry describes an answer that is given now.
func NewEntry(a *answer.Answer) Entry {
	entry := Entry{Time: time.Now().UTC().Truncate(time.Second), Study: a.Study, Unfinished: a.Unfinished}
	if len(a.Findings) > 0 {
		entry.Headline = a.Findings[0]
	}
	return entry
}

// A History is a folder's entries, oldest first.
type History []Entry

// ReadHistory needs no lock. It passes over an entry that is damaged.
func ReadHistory(dir string) History {
	var history History
	for _, number := range historyNumbers(dir) {
		entry := Entry{Number: number}
		if readJSON(filepath.Join(dir, inHistory(number, entryName)), &entry) == nil {
			history = append(history, entry)
		}
	}
	return history
}

// historyNumbers lists the entries that were written whole, in order.
func historyNumbers(dir string) (numbers []int) {
	names, _ := fs.Glob(os.DirFS(dir), historyDir+"/*/"+entryName) // the pattern is valid
	for _, name := range names {
		if number, err := strconv.Atoi(path.Base(path.Dir(name))); err == nil {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	return numbers
}

// Find returns the entry with a number, or the latest with a label.
func (h History) Find(name string) (Entry, bool) {
	for _, entry := range slices.Backward(h) {
		if strconv.Itoa(entry.Number) == name || slices.Contains(entry.Labels, name) {
			return entry, true
		}
	}
	return Entry{}, false
}

// CheckLabel refuses a label that could not be told from a number or a path.
func CheckLabel(label string) error {
	if _, err := strconv.ParseFloat(label, 64); err == nil && strings.ContainsAny(label, "0123456789") {
		return errors.New("a label cannot be a number, since answers have those already")
	}
	if label != strings.TrimSpace(label) || len(label) > 100 || strings.ContainsAny(label, "@/\\") {
		return errors.New("use up to 100 bytes, with no @ or slash, and no space at either end")
	}
	return nil
}

// ReadAnswer returns an entry's answer. It needs no lock.
func ReadAnswer(dir string, entry Entry) (*answer.Answer, error) {
	e, err := readExperiment(dir, entry.Hash)
	if err != nil {
		return nil, err
	}
	return ReadAnswerTo(e, dir, entry)
}

// ReadAnswerTo is [ReadAnswer] for a caller that has the entry's experiment.
func ReadAnswerTo(e *experiment.Experiment, dir string, entry Entry) (a *answer.Answer, err error) {
	path := filepath.Join(dir, inHistory(entry.Number, answerName))
	err = readZipped(path, func(r io.Reader) (err error) {
		a, err = answer.Decode(r, e)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("%s is damaged (%w); "+
			"running its experiment again gives a new answer, from the games that can be reused", path, cause(err))
	}
	return a, nil
}

// isSound reports whether an entry's stored answer has the sum that it was written with.
func (f *Folder) isSound(entry Entry) bool {
	return readZipped(f.path(inHistory(entry.Number, answerName)), func(r io.Reader) error {
		_, err := io.Copy(io.Discard, r)
		return err
	}) == nil
}

func readZipped(path string, read func(io.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	return read(unzipped)
}

// Record adds an answer of the run m to the history, unless the latest entry has the same
// question and result. Result is a hash of all of the answer's figures and sentences. The
// entry keeps any files that are given. Record returns its number.
func (f *Folder) Record(m *Manifest, a *answer.Answer, entry Entry, result string, files ...File) (int, error) {
	if err := f.saveExperiment(m); err != nil {
		return 0, err
	}
	entry.Hash = m.Hash
	entry.Fingerprint = experiment.Hash([]byte(m.question() + " " + result))
	entry.Number = slices.Max(append(historyNumbers(f.Dir), 0)) + 1
	var last Entry
	if history := ReadHistory(f.Dir); history != nil {
		last = history[len(history)-1]
	}
	if last.Fingerprint == entry.Fingerprint && f.isSound(last) {
		last.Labels = words.Distinct(append(last.Labels, entry.Labels...))
		return last.Number, f.keep(jsonFile(inHistory(last.Number, entryName), last))
	}
	asked := questionOf(m)
	var before question
	if readJSON(f.path(inHistory(last.Number, questionName)), &before) == nil {
		entry.Changed = asked.changesFrom(before)
	}
	zipped := File{Name: inHistory(entry.Number, answerName), Write: func(w io.Writer) error {
		zip, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // the level is valid
		return errors.Join(a.Encode(zip), zip.Close())
	}}
	stored := []File{zipped, jsonFile(inHistory(entry.Number, questionName), asked)}
	for _, file := range files {
		stored = append(stored, File{Name: inHistory(entry.Number, keptDir+"/"+file.Name), Write: file.Write})
	}
	return entry.Number, f.keep(append(stored, jsonFile(inHistory(entry.Number, entryName), entry))...)
}

// KeepOriginal saves with an entry one of the user's files that is about to be changed, and
// returns where. It replaces none that is there.
func (f *Folder) KeepOriginal(number int, name string, content []byte) (string, error) {
	name = f.freeName(inHistory(number, keptDir+"/"+name), "original")
	return f.path(name), f.keep(Bytes(name, content))
}

// KeptFiles returns the files of an entry that nothing can make again, wherever they are now.
func KeptFiles(dir string, number int) (files []File) {
	root := filepath.Join(dir, inHistory(number, keptDir))
	_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files = append(files, Copy(name, filepath.Join(root, name)))
		}
		return nil // most entries have no such folder
	})
	f := &Folder{Dir: dir}
	f.readLedger()
	for name, listed := range f.ledger.Files {
		if listed.Unique && listed.Answer == number && !f.isForeign(name) {
			files = slices.DeleteFunc(files, func(file File) bool { return file.Name == name })
			files = append(files, Copy(name, f.path(name)))
		}
	}
	return files
}

func readJSON(path string, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return decodeJSON(data, into)
}

// decodeJSON uses the fast library, since a program's files may be listed in their thousands.
func decodeJSON(data []byte, into any) error {
	return fastjson.Unmarshal(data, into, jsontext.AllowDuplicateNames(true))
}

func jsonFile(name string, value any) File {
	return File{Name: name, Write: func(w io.Writer) error { return json.NewEncoder(w).Encode(value) }}
}
