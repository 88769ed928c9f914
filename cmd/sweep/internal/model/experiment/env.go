package experiment

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// An Env is the variables that a command gets besides those of sweep. Their values may be
// secrets, so it is stored and sent without them. One that was decoded cannot be run: it
// only names the Env of somebody's own experiment file.
type Env struct {
	Names []string `json:"names"`
	// Digest is a hash of the names and values.
	Digest string `json:"digest"`

	values map[string]string
}

// NewEnv returns the zero Env if there are no values.
func NewEnv(values map[string]string) Env {
	if len(values) == 0 {
		return Env{}
	}
	env := Env{Names: slices.Sorted(maps.Keys(values)), values: values}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", env.Variables()))
	env.Digest = fmt.Sprintf("%x", sum[:12])
	return env
}

// Value returns that of one of the Names.
func (e Env) Value(name string) string { return e.values[name] }

// Variables returns each NAME=value, in order.
func (e Env) Variables() (list []string) {
	for _, name := range e.Names {
		list = append(list, name+"="+e.values[name])
	}
	return list
}

// shortestSecret is the length from which a value is kept out of what a program prints.
// Shorter ones, such as 1 or true, would be found everywhere.
const shortestSecret = 8

// Hide returns text that a program wrote, with $NAME for each value in it.
func (e Env) Hide(text string) string {
	longestFirst := func(a, b string) int { return cmp.Compare(len(e.values[b]), len(e.values[a])) }
	for _, name := range slices.SortedStableFunc(slices.Values(e.Names), longestFirst) {
		// A value of several lines, such as a private key, is read and quoted by the line.
		for line := range strings.Lines(e.values[name]) {
			if secret := strings.TrimSpace(line); len(secret) >= shortestSecret {
				quoted := strconv.QuoteToASCII(secret) // as most programs' JSON has it
				text = strings.NewReplacer(secret, "$"+name, quoted[1:len(quoted)-1], "$"+name).Replace(text)
			}
		}
	}
	return text
}
