// Package toml reads a TOML file into a tree of [Node]s that keeps the order of its
// keys, ignores their case, and can point at the line of any of them.
//
// BurntSushi's decoder gives the values and judges the syntax. It tells neither where a
// key is nor how a number was typed, so a scanner of ours goes first and outlines the
// document. A [Reader] then turns a node into a checked value, or into an error that
// names the line and the cure.
package toml

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// A Kind is what a [Node] holds.
type Kind int

const (
	Scalar Kind = iota
	List
	Table
)

// A Node is a value in a document. Reading from a nil Node is like reading from
// an empty table.
type Node struct {
	Name  string // its key, as written; empty in a list
	Kind  Kind
	Items []*Node // of a list or table, in the file's order

	order  int // its position among all keys in the file
	value  sim.Value
	whole  *int64 // the exact value, if it was written as an integer
	raw    string // as it was typed, if it is a decimal
	bare   bool   // text that a flag gave with no quotes
	parent *Node
	byName map[string]*Node // by lower-case key
	// place is "file:line", or the flag that set the node. It is empty if that is the parent's.
	place string
}

// Get returns the entry with this key, or nil. Case matters only in an env.
func (n *Node) Get(key string) *Node {
	if n == nil {
		return nil
	}
	if !n.keepsCase() {
		return n.byName[strings.ToLower(key)]
	}
	if i := slices.IndexFunc(n.Items, func(item *Node) bool { return item.Name == key }); i >= 0 {
		return n.Items[i]
	}
	return nil
}

// keepsCase reports whether a table is a command's env, in which http_proxy and HTTP_PROXY
// are two variables. A variant that happens to be called env is not.
func (n *Node) keepsCase() bool {
	return strings.EqualFold(n.Name, "env") && n.parent != nil && !strings.EqualFold(n.parent.Name, "variants")
}

// Entries returns the entries of a table, or an error for anything else.
func (n *Node) Entries() ([]*Node, error) {
	switch {
	case n == nil:
		return nil, nil
	case n.IsListOfTables():
		return nil, n.doubleBrackets()
	case n.Kind != Table:
		return nil, n.Errorf("this must be a table: write [%s] on a line, and its keys below", n.Path())
	}
	return n.Items, nil
}

// IsListOfTables reports whether the node is what double brackets make.
func (n *Node) IsListOfTables() bool {
	return n != nil && n.Kind == List && len(n.Items) > 0 && n.Items[0].Kind == Table
}

func (n *Node) doubleBrackets() error {
	return n.Errorf("double brackets are not used here; write [%s] or [%[1]s.NAME]", n.Path())
}

// EntriesUpTo is [Node.Entries] for a table that may have only so many, of the things named.
func (n *Node) EntriesUpTo(limit int, things string) ([]*Node, error) {
	entries, err := n.Entries()
	if len(entries) > limit {
		return nil, entries[limit].Errorf("there are too many %s; the limit is %d", things, limit)
	}
	return entries, err
}

// Only checks that the node is a table with none but the given keys, in any case.
func (n *Node) Only(keys ...string) error {
	entries, err := n.Entries()
	for _, entry := range entries {
		if !slices.ContainsFunc(keys, func(key string) bool { return strings.EqualFold(key, entry.Name) }) {
			return entry.Errorf("unknown key; %s", words.Suggest(entry.Name, keys))
		}
	}
	return err
}

// Put sets a table's entry, in the place of any entry with the same key.
func (n *Node) Put(key string, child *Node) {
	child.Name, child.parent = key, n
	if i := slices.Index(n.Items, n.Get(key)); i >= 0 {
		n.Items[i] = child
	} else {
		n.Items = append(n.Items, child)
	}
	n.index(child)
}

func (n *Node) index(child *Node) {
	if n.byName == nil {
		n.byName = map[string]*Node{}
	}
	n.byName[strings.ToLower(child.Name)] = child
}

// Subtable returns the entry with this key, adding an empty table if need be.
func (n *Node) Subtable(key string) *Node {
	if n.Get(key) == nil {
		n.Put(key, &Node{Kind: Table})
	}
	return n.Get(key)
}

// Flatten turns the tables inside a table into dotted keys, in the file's order.
// Tables for which keep is true stay whole.
func (n *Node) Flatten(keep func(*Node) bool) error {
	entries, err := n.Entries()
	if len(entries) == 0 {
		return err
	}
	var leaves []*Node
	var collect func(prefix string, entries []*Node)
	collect = func(prefix string, entries []*Node) {
		for _, entry := range entries {
			if entry.Kind == Table && len(entry.Items) > 0 && !keep(entry) {
				collect(prefix+entry.Name+".", entry.Items)
			} else {
				entry.Name, entry.parent = prefix+entry.Name, n
				leaves = append(leaves, entry)
			}
		}
	}
	collect("", entries)
	slices.SortStableFunc(leaves, func(a, b *Node) int { return a.order - b.order })
	n.Items, n.byName = leaves, nil
	for _, leaf := range leaves {
		if n.Get(leaf.Name) != nil {
			return leaf.Errorf("this key is set twice; keep one")
		}
		n.index(leaf)
	}
	return nil
}

// Path returns the node's dotted key. An item of a list has the list's.
func (n *Node) Path() string {
	if n.parent == nil {
		return n.Name
	}
	above := n.parent.Path()
	if above == "" || n.parent.Kind == List {
		return above + n.Name
	}
	return above + "." + n.Name
}

// Errorf returns an error that points at the node.
func (n *Node) Errorf(format string, args ...any) error {
	at := n
	for at.place == "" && at.parent != nil {
		at = at.parent
	}
	return errorAt(at.place, n.Path(), fmt.Errorf(format, args...))
}

// errorAt puts a place, and a key if there is one, in front of an error.
func errorAt(place, key string, err error) error {
	if key != "" {
		place += ": " + key
	}
	return fmt.Errorf("%s: %w", place, err)
}

// Value returns a scalar.
func (n *Node) Value() (sim.Value, error) {
	switch {
	case n.Kind != Scalar:
		return sim.Value{}, n.Errorf("%s is not a single value", n.brief())
	case n.whole != nil && (*n.whole > 1<<53 || *n.whole < -1<<53):
		return sim.Value{}, n.Errorf("%d is too large to hold exactly; the limit is %d", *n.whole, int64(1<<53))
	}
	return n.value, nil
}

// Text returns a string.
func (n *Node) Text() (string, error) {
	if n.value.Kind() != sim.KindText {
		return "", n.Errorf("%s is not text; put one value in quotes", n.brief())
	}
	return n.value.String(), nil
}

// Bool returns true or false.
func (n *Node) Bool() (bool, error) {
	if n.value.Kind() != sim.KindBool {
		return false, n.Errorf("%s is not allowed; use true or false, without quotes", n.brief())
	}
	return n.value == sim.BoolValue(true), nil
}

// Int returns a whole number within limits, however it was written.
func (n *Node) Int(low, high int64) (int64, error) {
	if err := n.CheckGrouping(true); err != nil {
		return 0, err
	}
	x, _ := n.value.Number()
	v, ok := int64(x), n.value.Kind() == sim.KindInt
	if n.whole != nil {
		v, ok = *n.whole, true
	}
	if !ok || v < low || v > high {
		return 0, n.Errorf("%s is not allowed; use a whole number from %d to %d%s", n.brief(), low, high, Unquote(n.value))
	}
	return v, nil
}

// Number returns a number within limits, of which high may be infinite.
func (n *Node) Number(low, high float64) (float64, error) {
	x, ok := n.value.Number()
	switch {
	case ok && x >= low && x <= high:
		return x, nil
	case math.IsInf(high, 1):
		return 0, n.Errorf("%s is not allowed; use a number from %v up", n.brief(), sim.NumberValue(low))
	}
	return 0, n.Errorf("%s is not allowed; use a number from %v to %v%s",
		n.brief(), sim.NumberValue(low), sim.NumberValue(high), Unquote(n.value))
}

// Choice returns the position of the node's text among choices, in any case.
func (n *Node) Choice(what string, choices []string) (int, error) {
	text, err := n.Text()
	if err != nil {
		return 0, err
	}
	i := words.Find(choices, text)
	if i < 0 {
		return 0, n.Errorf("no %s is called %.80q; %s", what, text, words.Suggest(text, choices))
	}
	return i, nil
}

// Each returns the items of a list, or the node alone if it is not one.
func (n *Node) Each() []*Node {
	switch {
	case n == nil:
		return nil
	case n.Kind == List:
		return n.Items
	}
	return []*Node{n}
}

// Texts returns a list of strings, or one string as a list.
func (n *Node) Texts() ([]string, error) { return ListOf((*Node).Text)(n) }

// brief shortens the value for a message.
func (n *Node) brief() string {
	text := []rune(n.Inline())
	if len(text) > 60 {
		return string(text[:60]) + "…"
	}
	return string(text)
}
