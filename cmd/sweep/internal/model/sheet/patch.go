package sheet

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"sweep/sim"
)

// A Copy is a sheet's file with some changes.
type Copy struct {
	File     string // that of its [Source]
	Path     string // where the original is
	Original []byte
	Content  []byte
}

// PatchedName returns the name for a copy of a file: cards.patched.csv for cards.csv.
func PatchedName(file string) string {
	extension := filepath.Ext(file)
	return strings.TrimSuffix(file, extension) + ".patched" + extension
}

func errChanged(path string) error {
	return fmt.Errorf("%s has changed since it was read; run the command again", path)
}

// Reread returns the sheets as their files have them. It fails if any value or formula differs
// from when the sources were read.
func Reread(dir string, sources []Source) (set Set, err error) {
	for _, source := range sources {
		s, err := Read(dir, source)
		if err != nil {
			return nil, err
		}
		if s.Source.Digest != source.Digest {
			return nil, errChanged(source.Path(dir))
		}
		set = append(set, s)
	}
	return set, nil
}

// Patch returns a copy of each of the sources' files, which has the changes that fall in it. It
// passes over values that are no key of a sheet. It writes nothing, and fails as [Reread] does.
func Patch(dir string, sources []Source, values sim.Values) (copies []Copy, err error) {
	for _, source := range sources {
		if !slices.ContainsFunc(copies, func(c Copy) bool { return c.File == source.File }) {
			original, err := os.ReadFile(source.Path(dir))
			if err != nil {
				return nil, err
			}
			copies = append(copies, Copy{File: source.File, Path: source.Path(dir), Original: original, Content: original})
		}
	}
	set, err := Reread(dir, sources)
	if err != nil {
		return nil, err
	}
	changes, _ := set.Split(values)
	for key, value := range changes {
		cell, _ := set.Find(key)
		if _, numeric := value.Number(); !numeric || !cell.IsNumber() {
			return nil, cell.Errorf("%s cannot become %q; only a number can change, and only to a number", key, value)
		}
	}
	for i := range copies {
		c := &copies[i]
		s := set[slices.IndexFunc(set, func(s *Sheet) bool { return s.Source.File == c.File })]
		switch edits := set.edits(c.File, changes); {
		case len(edits) == 0:
		case s.Source.Tab != "":
			c.Content, err = patchWorkbook(c.Path, edits)
		default:
			c.Content, err = s.patchText(c.Original, edits)
		}
		if err := cmp.Or(err, c.checkOriginal()); err != nil {
			return nil, err
		}
	}
	return copies, nil
}

func (c *Copy) checkOriginal() error {
	now, err := os.ReadFile(c.Path)
	if err == nil && !bytes.Equal(now, c.Original) {
		return errChanged(c.Path)
	}
	return err
}

// Apply puts the copy in the place of the original, unless that has changed. Whenever it is
// stopped, the file is wholly the one or the other.
func (c *Copy) Apply() error {
	if bytes.Equal(c.Content, c.Original) {
		return c.checkOriginal()
	}
	path, err := filepath.EvalSymlinks(c.Path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.Mode()&0o200 == 0 {
		return fmt.Errorf("%s is read-only", c.Path)
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".sweep-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(c.Content)
	if err := cmp.Or(err, draft.Chmod(info.Mode()), draft.Sync(), draft.Close(), c.checkOriginal()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

var lineEnd = regexp.MustCompile(`\r\n|\r|\n`)

// patchText changes fields of a CSV file where they stand.
func (s *Sheet) patchText(original []byte, edits map[Ref]sim.Value) ([]byte, error) {
	codec := encoding.Nop // each of these keeps the byte-order mark as a character
	if bytes.HasPrefix(original, []byte{0xff, 0xfe}) {
		codec = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	} else if bytes.HasPrefix(original, []byte{0xfe, 0xff}) {
		codec = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	text, err := codec.NewDecoder().String(string(original))
	if err != nil {
		return nil, err
	}
	ends := lineEnd.FindAllStringIndex(text, -1)
	// Going backwards keeps the offsets good.
	backwards := func(a, b Ref) int { return cmp.Or(b.Row-a.Row, b.Column-a.Column) }
	for _, at := range slices.SortedFunc(maps.Keys(edits), backwards) {
		start := ends[at.Row-2][1]
		for range at.Column - 1 {
			start += s.fieldLength(text[start:]) + 1
		}
		end := start + s.fieldLength(text[start:])
		text = text[:start] + s.respell(text[start:end], edits[at]) + text[end:]
	}
	return codec.NewEncoder().Bytes([]byte(text))
}

// fieldLength returns that of the field which starts a text, in bytes.
func (s *Sheet) fieldLength(text string) int {
	quoted := false
	for i, c := range text {
		if c == '"' {
			quoted = !quoted
		} else if !quoted && (c == s.table.Separator || c == '\r' || c == '\n') {
			return i
		}
	}
	return len(text)
}

// numberField captures what stands before a field's number, the number, and what stands after it.
var numberField = regexp.MustCompile(`(?s)^([\s\p{Z}\p{Sc}"]*)(.*?)([\s\p{Z}\p{Sc}"%]*)$`)

// respell writes a value in the manner of a field: with its spaces, quotes, decimals and mark.
func (s *Sheet) respell(field string, value sim.Value) string {
	match := numberField.FindStringSubmatch(field)
	before, old, after := match[1], match[2], match[3]
	if x, _ := value.Number(); strings.Contains(after, "%") {
		value = rounded(100 * x)
	}
	mark := string(cmp.Or(s.mark, '.'))
	if s.mark == 0 && s.table.Separator == ';' {
		mark = ","
	}
	whole, fraction, _ := strings.Cut(value.String(), ".")
	// Three digits after a mark may be thousands. They are never copied, nor written alone.
	if _, was, _ := strings.Cut(old, mark); len(was) != 3 && len(was) > len(fraction) && !strings.ContainsAny(was, "eE") {
		fraction += strings.Repeat("0", len(was)-len(fraction))
	}
	if len(fraction) == 3 && strings.TrimPrefix(whole, "-") != "0" && (mark == "," || s.table.Separator == ';') {
		fraction += "0"
	}
	number := strings.TrimSuffix(whole+mark+fraction, mark)
	if strings.ContainsRune(number, s.table.Separator) && !strings.Contains(before, `"`) {
		return `"` + before + number + after + `"`
	}
	return before + number + after
}
