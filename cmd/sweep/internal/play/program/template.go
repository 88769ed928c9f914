package program

import (
	"fmt"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/sheet"
	"sweep/sim"
)

// These placeholders change from game to game. All others are fixed in a cell.
const (
	SeedPlaceholder   = "seed"
	NumberPlaceholder = "number"
)

// A Template is the words of a command that is run once for each game.
type Template [][]piece

// A piece of a word is text, or the name of a placeholder.
type piece struct {
	text        string
	placeholder bool
}

// ParseTemplate finds the placeholders in some words. A doubled brace stands for one.
func ParseTemplate(words []string) (Template, error) {
	template := make(Template, len(words))
	for i, word := range words {
		for rest := word; rest != ""; {
			next, after, ok := cutPiece(rest)
			if !ok {
				return nil, fmt.Errorf("%.80q opens a brace and never closes it; for the brace itself, write {{", word)
			}
			template[i] = append(template[i], next)
			rest = after
		}
	}
	return template, nil
}

func cutPiece(text string) (first piece, rest string, ok bool) {
	switch {
	case strings.HasPrefix(text, "{{"), strings.HasPrefix(text, "}}"):
		return piece{text: text[:1]}, text[2:], true
	case text[0] == '{':
		name, rest, closed := strings.Cut(text[1:], "}")
		return piece{text: name, placeholder: true}, rest, closed
	}
	brace := strings.IndexAny(text[1:], "{}")
	if brace < 0 {
		return piece{text: text}, "", true
	}
	return piece{text: text[:1+brace]}, text[1+brace:], true
}

// Placeholders lists their names, in order.
func (t Template) Placeholders() (names []string) {
	for _, word := range t {
		for _, p := range word {
			if p.placeholder {
				names = append(names, p.text)
			}
		}
	}
	return names
}

// Fill returns the words. Whatever a value holds, it stays inside its word, and is
// not searched for further placeholders.
func (t Template) Fill(values map[string]string) []string {
	words := make([]string, len(t))
	for i, word := range t {
		for _, p := range word {
			if p.placeholder {
				words[i] += values[p.text]
			} else {
				words[i] += p.text
			}
		}
	}
	return words
}

// A Call is the command of a game that is run once, with a cell's values.
type Call struct {
	template Template
	values   map[string]string // by placeholder
}

// NewCall takes a seat for each side. It fails if a placeholder has no value.
func NewCall(game *experiment.ExternalGame, sheets []sheet.Handout, settings sim.Values, seats []Seat) (*Call, error) {
	template, err := ParseTemplate(game.Command.Words)
	if err != nil {
		return nil, err
	}
	values := map[string]string{SeedPlaceholder: "", NumberPlaceholder: ""}
	for _, s := range sheets {
		values[s.Source.Name] = "{" + s.Source.Name + "}" // each game has a copy of its own
	}
	for side, seat := range seats {
		name := game.Info.Sides[side].Name
		values[name] = seat.Policy
		if seat.Policy == "" {
			values[name] = "none"
		}
		for param, value := range seat.Params {
			values[name+"."+param] = value.String()
		}
	}
	for key, value := range settings {
		values[key] = value.String()
		if named, ok := game.Named(value); ok {
			values[key] = textOf(named)
		}
	}
	for _, name := range template.Placeholders() {
		if _, ok := values[name]; !ok {
			return nil, fmt.Errorf("the command has {%s}, which has no value here; every grid must give each key, and every agent of a side each parameter", name)
		}
	}
	return &Call{template, values}, nil
}

// Words returns the command that plays a deal.
func (c *Call) Words(deal sim.Deal) []string {
	c.values[SeedPlaceholder] = strconv.Itoa(int(narrow(deal.SetupSeed())))
	c.values[NumberPlaceholder] = strconv.FormatInt(deal.Game, 10)
	return c.template.Fill(c.values)
}
