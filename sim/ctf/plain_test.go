package ctf_test

import (
	"slices"

	"sweep/sim"
	"sweep/sim/ctf"
)

// plain is the rules as the manual words them, with no tables and no bit masks.
// It uses only the game's types, and none of its logic.
type plain struct {
	settings sim.Values
	pieces   []*plainPiece // the living, in the order of moves
	walls    map[ctf.Square]bool
	flag     *ctf.Square // on the ground
	next     int         // index into pieces
	turn     int
	end      string

	shots, blocks, kills int64
}

type plainPiece struct {
	id                             ctf.Piece
	attacker, holder               bool
	at                             ctf.Square
	stock, vision, reach, diagonal int
	shield                         ctf.Direction
}

func newPlain(settings sim.Values, start event) *plain {
	g := &plain{settings: settings, walls: map[ctf.Square]bool{}, turn: 1}
	for i, name := range []string{"MA", "MD", "LA", "LD", "PA", "PD"} {
		rank := map[byte]string{'M': "major.", 'L': "lieutenant.", 'P': "private."}[name[0]]
		g.pieces = append(g.pieces, &plainPiece{
			id: ctf.Piece(i), attacker: name[1] == 'A', holder: name == start.Flag, at: square(start.Pieces[name]),
			stock:  settings.Int(rank + map[byte]string{'A': "ammo", 'D': "shields"}[name[1]]),
			vision: settings.Int(rank + "vision"), reach: settings.Int(rank + "reach"), diagonal: settings.Int(rank + "diagonal_reach"),
		})
	}
	for _, wall := range start.Walls {
		g.walls[square(wall)] = true
	}
	return g
}

func square(pair [2]int) ctf.Square { return ctf.Square{Row: pair[0], Col: pair[1]} }

func abs(x int) int { return max(x, -x) }

func distance(a, b ctf.Square) int { return abs(a.Row-b.Row) + abs(a.Col-b.Col) }

func (p *plainPiece) sees(s ctf.Square) bool {
	return abs(s.Row-p.at.Row) <= p.vision && abs(s.Col-p.at.Col) <= p.vision
}

func (p *plainPiece) threat() bool { return p.attacker && p.stock > 0 }

// lines returns the act area, nearest square first along each line.
func (p *plainPiece) lines() (lines [][]ctf.Square) {
	for dr := -1; dr <= 1; dr++ {
		for dc := -1; dc <= 1; dc++ {
			var line []ctf.Square
			for n := 1; n <= [...]int{0, p.reach, p.diagonal}[abs(dr)+abs(dc)]; n++ {
				line = append(line, ctf.Square{Row: p.at.Row + n*dr, Col: p.at.Col + n*dc})
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func covers(shield ctf.Direction, defender, shooter ctf.Square) bool {
	dr, dc := shooter.Row-defender.Row, shooter.Col-defender.Col
	return shield == ctf.North && -dr >= abs(dc) || shield == ctf.South && dr >= abs(dc) ||
		shield == ctf.West && -dc >= abs(dr) || shield == ctf.East && dc >= abs(dr)
}

func (g *plain) me() *plainPiece { return g.pieces[g.next] }

func (g *plain) on(s ctf.Square) *plainPiece {
	for _, p := range g.pieces {
		if p.at == s {
			return p
		}
	}
	return nil
}

func (g *plain) onBoard(s ctf.Square) bool {
	return min(s.Row, s.Col) >= 0 && max(s.Row, s.Col) < g.settings.Int("board_size")
}

func (g *plain) seen() []*plainPiece {
	return keep(g.pieces, func(p *plainPiece) bool { return g.me().sees(p.at) })
}

func (g *plain) seesFlag() bool { return g.flag != nil && g.me().sees(*g.flag) }

func (g *plain) legal() []ctf.Move {
	me, moves := g.me(), []ctf.Move{{Action: ctf.Pass}}
	for _, line := range me.lines() {
		for _, s := range line {
			other := g.on(s)
			if !g.onBoard(s) || g.walls[s] || other != nil && other.attacker {
				break
			}
			if me.threat() {
				moves = append(moves, ctf.ShootAt(s.Row, s.Col))
			}
			if other != nil {
				break
			}
			moves = append(moves, ctf.WalkTo(s.Row, s.Col))
		}
	}
	if !me.attacker && me.stock > 0 {
		moves = append(moves, ctf.ShieldTo(ctf.North), ctf.ShieldTo(ctf.South), ctf.ShieldTo(ctf.East), ctf.ShieldTo(ctf.West))
	}
	return moves
}

// play makes a legal move, and returns the result if it is a shot.
func (g *plain) play(move ctf.Move) (result string) {
	me := g.me()
	switch move.Action {
	case ctf.Walk:
		me.at, me.shield = move.To, ctf.Lowered
		if g.flag != nil && *g.flag == me.at {
			g.flag, me.holder = nil, true
		}
	case ctf.Shield:
		me.shield = move.Facing
	case ctf.Shoot:
		result = g.shoot(me, g.on(move.To))
	}
	g.next = (slices.Index(g.pieces, me) + 1) % len(g.pieces)
	switch {
	case me.attacker && me.holder:
		g.end = "captured"
	case g.flag == nil && !slices.ContainsFunc(g.pieces, (*plainPiece).threat):
		g.end = "out_of_ammo"
	case g.next == 0 && g.turn == g.settings.Int("turn_limit"):
		g.end = "timeout"
	case g.next == 0:
		g.turn++
	}
	return result
}

func (g *plain) shoot(me, target *plainPiece) string {
	me.stock--
	g.shots++
	if target == nil {
		return "missed"
	}
	if covers(target.shield, target.at, me.at) {
		g.blocks++
		target.stock--
		target.shield = ctf.Lowered
		return "blocked"
	}
	g.kills++
	g.pieces = keep(g.pieces, func(p *plainPiece) bool { return p != target })
	if target.holder {
		g.flag = &target.at
	}
	return "killed"
}

func (g *plain) walks() []ctf.Move {
	return keep(g.legal(), func(m ctf.Move) bool { return m.Action == ctf.Walk })
}

// safeWalks returns the walks that end in no act area of a threat in sight.
func (g *plain) safeWalks() []ctf.Move {
	walks := g.walks()
	for _, threat := range keep(g.seen(), (*plainPiece).threat) {
		area := slices.Concat(threat.lines()...)
		walks = keep(walks, func(m ctf.Move) bool { return !slices.Contains(area, m.To) })
	}
	return walks
}

func (g *plain) targets() []*plainPiece {
	legal := g.legal()
	return keep(g.seen(), func(p *plainPiece) bool { return slices.Contains(legal, ctf.ShootAt(p.at.Row, p.at.Col)) })
}

// textbook returns the moves among which the textbook policy picks. None means a pass.
func (g *plain) textbook() []ctf.Move {
	me := g.me()
	if g.seesFlag() {
		return nearest(g.walks(), *g.flag, 1)
	}
	if me.attacker {
		if targets := g.targets(); targets != nil {
			at := g.mostImportant(targets).at
			return []ctf.Move{ctf.ShootAt(at.Row, at.Col)}
		}
		if defenders := keep(g.seen(), func(p *plainPiece) bool { return !p.attacker }); defenders != nil {
			return nearest(g.walks(), g.mostImportant(defenders).at, 1)
		}
		return g.walks()
	}
	threats := keep(g.seen(), (*plainPiece).threat)
	if threats == nil {
		return g.walks()
	}
	chief := threats[0].at
	if safe := g.safeWalks(); safe != nil {
		return nearest(safe, chief, -1)
	}
	for _, facing := range []ctf.Direction{ctf.North, ctf.South, ctf.East, ctf.West} {
		if me.stock > 0 && covers(facing, me.at, chief) {
			return []ctf.Move{ctf.ShieldTo(facing)}
		}
	}
	return nil
}

func (g *plain) mostImportant(defenders []*plainPiece) *plainPiece {
	return least(defenders, func(p *plainPiece) int {
		order := int(p.id)
		if covers(p.shield, p.at, g.me().at) {
			order += 100
		}
		if !p.holder {
			order += 10
		}
		return order
	})[0]
}

// nearest keeps the walks that end nearest to target, or farthest if sign is -1.
func nearest(walks []ctf.Move, target ctf.Square, sign int) []ctf.Move {
	return least(walks, func(m ctf.Move) int { return sign * distance(m.To, target) })
}

func least[T any](all []T, key func(T) int) (best []T) {
	for _, x := range all {
		if best == nil || key(x) < key(best[0]) {
			best = []T{x}
		} else if key(x) == key(best[0]) {
			best = append(best, x)
		}
	}
	return best
}

func keep[T any](all []T, wanted func(T) bool) (kept []T) {
	for _, x := range all {
		if wanted(x) {
			kept = append(kept, x)
		}
	}
	return kept
}
