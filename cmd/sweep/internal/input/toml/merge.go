package toml

import (
	"slices"
	"strings"

	"sweep/sim"
)

// Overlay puts another document's keys in place of this one's, and its new ones after
// them. Tables are merged key by key, except those for which whole is true.
func (n *Node) Overlay(top *Node, whole func(*Node) bool) {
	last := 0
	n.Walk(func(node *Node) { last = max(last, node.order) })
	top.Walk(func(node *Node) { node.order += last + 1 })
	n.overlay(top, whole)
}

func (n *Node) overlay(top *Node, whole func(*Node) bool) {
	n.place = top.place
	for _, entry := range top.Items {
		old := n.Get(entry.Name)
		if old != nil && old.Kind == Table && entry.Kind == Table && !whole(old) && !whole(entry) {
			old.overlay(entry, whole)
			continue
		}
		if old != nil {
			entry.order = old.order
		}
		n.Put(entry.Name, entry)
	}
}

// Walk visits a node and all that it holds.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, item := range n.Items {
		item.Walk(visit)
	}
}

// Remove takes an entry out of a table.
func (n *Node) Remove(key string) {
	gone := n.Get(key)
	n.Items = slices.DeleteFunc(n.Items, func(item *Node) bool { return item == gone })
	delete(n.byName, strings.ToLower(key))
}

// NewText returns a node that holds text.
func NewText(text string) *Node { return NewValue(sim.TextValue(text)) }

// NewValue returns a node that holds a scalar.
func NewValue(value sim.Value) *Node { return &Node{value: value} }

// NewList returns a node that holds a list of scalars.
func NewList(values []sim.Value) *Node {
	list := &Node{Kind: List}
	for _, value := range values {
		list.Items = append(list.Items, &Node{value: value, parent: list})
	}
	return list
}
