package experiment

import (
	"strings"

	"sweep/cmd/sweep/internal/document"
)

// A factor is a set of axes that advance together: one, unless they are zipped.
type factor struct {
	axes   []int
	length int64
}

// readZip groups the axes into factors, in the file's order.
func (r *reader) readZip() error {
	group := map[int]int{} // by axis
	zip := r.root.Get("zip")
	lists := zip.Each()
	if len(lists) > 0 && lists[0].Kind == document.Scalar {
		lists = []*document.Node{zip}
	}
	for g, list := range lists {
		if len(list.Each()) < 2 {
			return zip.Errorf(`each group needs two or more keys or sides, as in [["ammo", "shields"]]`)
		}
		first := -1
		for _, item := range list.Each() {
			axis, err := r.axis(item)
			if err != nil {
				return err
			}
			if _, twice := group[axis]; twice {
				return zip.Errorf("%s is zipped twice; put all that advance together in one group", r.e.Axes[axis].Name)
			}
			if group[axis] = g; first < 0 {
				first = axis
			}
			if a, b := r.sources[first].length, r.sources[axis].length; a != b {
				return zip.Errorf("keys that advance together need equally many values, but %s has %d and %s has %d", r.e.Axes[first].Name, a, r.e.Axes[axis].Name, b)
			}
		}
	}
	factorOf := map[int]int{} // by group
	for _, axis := range r.fileOrder() {
		g, zipped := group[axis]
		f, started := factorOf[g]
		if !zipped || !started {
			f, r.factors = len(r.factors), append(r.factors, factor{length: r.sources[axis].length})
		}
		if zipped {
			factorOf[g] = f
		}
		r.e.Axes[axis].Factor, r.factors[f].axes = f, append(r.factors[f].axes, axis)
	}
	return r.checkRepeats()
}

func (r *reader) axis(n *document.Node) (int, error) {
	var names []string
	for _, a := range r.e.Axes {
		names = append(names, a.Name)
	}
	return n.Choice("grid key or side", names)
}

// fileOrder lists the axes as the file does, then the sides that it leaves out.
func (r *reader) fileOrder() (order []int) {
	add := func(node *document.Node) {
		for i, a := range r.e.Axes {
			if a.node == node {
				order = append(order, i)
			}
		}
	}
	for _, table := range r.root.Items {
		if table == r.root.Get("grid") || table == r.root.Get("agents") {
			for _, entry := range table.Items {
				add(entry)
			}
		}
	}
	add(nil)
	return order
}

func (r *reader) checkRepeats() error {
	for _, f := range r.factors {
		var sources []source
		ranged := false // a range never repeats itself
		for _, axis := range f.axes {
			node := r.e.Axes[axis].node
			sources, ranged = append(sources, r.sources[axis]), ranged || node == nil || node.Kind == document.Table
		}
		if !ranged {
			if err := checkDistinct(r.e.Axes[f.axes[0]].node, sources); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkDistinct reports a level at which all of the sources repeat another.
func checkDistinct(node *document.Node, sources []source) error {
	seen := make(map[string]bool, sources[0].length)
	for i := range sources[0].length {
		var values []string
		for _, s := range sources {
			values = append(values, s.at(i).String())
		}
		level := strings.Join(values, "\x00")
		if seen[level] {
			return node.Errorf("%.80s is listed twice; remove one", strings.Join(values, " with "))
		}
		seen[level] = true
	}
	return nil
}
