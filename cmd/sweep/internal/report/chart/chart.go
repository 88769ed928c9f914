// Package chart draws an answer's figures and cells as PNG and SVG.
//
// A maker chooses figures and cuts each to a slice of the cells that fits. A
// figure is laid out on a sheet, which gonum/plot's canvases then encode.
package chart

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/sync/errgroup"

	"sweep/cmd/sweep/internal/model/answer"
)

// A Chart is one picture, in both formats.
type Chart struct {
	Name     string // safe as a file's name, and distinct in any case
	Title    string
	Alt      string // one sentence for those who cannot see it
	PNG, SVG []byte
}

// encoders is how many charts are encoded at once. Each holds a whole image.
const encoders = 2

// Draw returns the charts that the experiment asks for, or else good ones, the
// most telling first. Its notes say what the user should know about them.
func Draw(ctx context.Context, a *answer.Answer) (charts []Chart, notes []string, err error) {
	figures, notes := choose(a)
	charts, missing := make([]Chart, len(figures)), make([][]rune, len(figures))
	var group errgroup.Group
	group.SetLimit(encoders)
	for i, f := range figures {
		group.Go(func() (err error) {
			if err := context.Cause(ctx); err != nil {
				return err
			}
			c, s := &charts[i], f.draw()
			c.Name, c.Title, c.Alt = f.name, printable(cmp.Or(f.caption, f.title)), printable(f.alt)
			missing[i] = s.missingGlyphs()
			if c.SVG, err = s.svg(c.Title, c.Alt); err == nil {
				c.PNG, err = s.png()
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, nil, err
	}
	if lacking := slices.Compact(slices.Sorted(slices.Values(slices.Concat(missing...)))); len(lacking) > 0 {
		notes = append(notes, fmt.Sprintf("the charts' font lacks some characters, such as %q; the PNG files show boxes for them, and the SVG files keep them", string(lacking[:min(5, len(lacking))])))
	}
	return charts, notes, nil
}

// choose returns the figures to draw, under the names of their files.
func choose(a *answer.Answer) ([]*figure, []string) {
	m := newMaker(a)
	figures := slices.DeleteFunc(m.figures(), func(f *figure) bool { return f == nil })
	taken := map[string]bool{}
	var cut []string
	for _, f := range figures {
		stem := fileName(f.name)
		f.name = stem
		for n := 2; taken[f.name]; n++ {
			f.name = fmt.Sprint(stem, "_", n)
		}
		if taken[f.name] = true; f.omitted != "" {
			cut = append(cut, f.name+" s"+strings.TrimSuffix(strings.TrimSpace(f.omitted[1:]), "."))
		}
	}
	if cut != nil {
		m.note("not everything fits in the charts: %s. A [plots.NAME] table with where draws any slice of the cells", strings.Join(cut, "; "))
	}
	return figures, m.notes
}

// device matches the names that Windows keeps for itself.
var device = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`)

// fileName keeps letters, digits and hyphens, in lower case.
func fileName(name string) string {
	words := strings.FieldsFunc(strings.ToLower(strings.ToUpper(name)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' })
	runes := []rune(strings.TrimLeft(strings.Join(words, "_"), "-_"))
	name = cmp.Or(string(runes[:min(48, len(runes))]), "plot")
	if device.MatchString(name) {
		return name + "_plot"
	}
	return name
}

func (s *sheet) missingGlyphs() (missing []rune) {
	for _, l := range s.labels {
		for _, r := range l.words {
			if lacks(r) {
				missing = append(missing, r)
			}
		}
	}
	return missing
}
