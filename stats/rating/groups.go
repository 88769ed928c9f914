package rating

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
)

// groups sorts the agents into those whose gaps the games can fix. Two agents are in
// one group if each has beaten or drawn with the other, directly or through others.
// Between groups every game went one way, so no gap is too wide to fit them. A group is
// named by its first agent.
//
// The correction of a thin league keeps such gaps finite, so there any game links two agents.
func (l *League) groups() (groupOf []int) {
	thin := l.isThin()
	g := simple.NewDirectedGraph()
	for agent := range l.Agents {
		g.AddNode(simple.Node(agent))
	}
	linked := make([]bool, len(l.Agents)*len(l.Agents)) // spares the graph its repeats
	link := func(from, to int) {
		if at := from*len(l.Agents) + to; !linked[at] {
			linked[at] = true
			g.SetEdge(simple.Edge{F: simple.Node(from), T: simple.Node(to)})
		}
	}
	for _, deal := range l.Deals {
		for _, game := range deal.Games {
			game.eachMeeting(func(seat, other int, result float64) {
				if result > 0 || thin {
					link(game.Agents[seat], game.Agents[other])
				}
			})
		}
	}
	for _, anchors := range l.anchorsByPool() { // their gaps are given
		for _, anchor := range anchors[1:] {
			link(anchor, anchors[0])
			link(anchors[0], anchor)
		}
	}
	groupOf = make([]int, len(l.Agents))
	for _, members := range topo.TarjanSCC(g) {
		first := slices.MinFunc(members, func(a, b graph.Node) int { return cmp.Compare(a.ID(), b.ID()) })
		for _, member := range members {
			groupOf[member.ID()] = int(first.ID())
		}
	}
	return groupOf
}

// noGroup is the main group of a league in which no gap is fixed.
const noGroup = -1

// mainGroup returns the group that gets ratings: the largest, and of equals the one
// that played most. Having an anchor breaks a tie first.
func (l *League) mainGroup(groupOf []int, games []int64) int {
	type size struct{ agents, anchors, games int64 }
	sizes := make([]size, len(l.Agents))
	for agent, group := range groupOf {
		sizes[group].agents++
		sizes[group].games += games[agent]
		if l.Agents[agent].Anchor != nil {
			sizes[group].anchors++
		}
	}
	main, best := noGroup, []int64{1, 0, 0}
	for group, c := range sizes {
		own := []int64{c.agents, c.anchors, c.games}
		if (c.agents > 1 || c.anchors > 0) && slices.Compare(own, best) > 0 {
			main, best = group, own
		}
	}
	return main
}
