package ctf

import (
	"fmt"

	"sweep/sim"
)

type startEvent struct {
	Event     string    `json:"event"`
	BoardSize int       `json:"board_size"`
	Walls     []*[2]int `json:"walls"`
	Pieces    struct {
		MA, MD, LA, LD, PA, PD *[2]int
	} `json:"pieces"`
	Flag string `json:"flag"`
}

type moveEvent struct {
	Event string `json:"event"`
	Turn  int    `json:"turn"`
	Piece string `json:"piece"`
	moveJSON
	Result string `json:"result,omitempty"`
}

var shotNames = map[outcome]string{missed: "missed", blocked: "blocked", killed: "killed"}

func (p *position) startFrame() sim.Frame {
	e := startEvent{Event: "start", BoardSize: p.size, Walls: p.knownToEveryone().wallPairs(), Flag: p.holder.First().String()}
	at := &e.Pieces
	at.MA, at.LA, at.PA = p.at(MA).pair(), p.at(LA).pair(), p.at(PA).pair()
	at.MD, at.LD, at.PD = p.at(MD).pair(), p.at(LD).pair(), p.at(PD).pair()
	return sim.Frame{Event: e, Show: func(viewer int) sim.Picture {
		k := p.knownToViewer(viewer)
		caption := "Start: the flag is out of sight"
		if holder := p.holder.First(); k.sees(p.at(holder)) {
			caption = fmt.Sprintf("Start: %s holds the flag", holder)
		}
		return sim.Picture{Caption: caption, Text: k.text(nil) + textKey, Scene: k.scene(nil)}
	}}
}

func (p *position) knownToViewer(viewer int, extra ...window) *knowledge {
	if viewer == sim.Everyone {
		return p.knownToEveryone()
	}
	return p.knownTo(p.alive&teams[viewer], extra...)
}

// A report is a move that has just been made, as one viewer saw it.
type report struct {
	Move
	piece          Piece
	from           Square
	result         outcome
	target         Piece // of a shot that did not miss
	sawFrom, sawTo bool
	droppedFlag    bool
}

// moveFrame describes the move that apply has just made.
func (p *position) moveFrame(from Square, move Move, result outcome) sim.Frame {
	e := moveEvent{Event: "move", Turn: p.turn, Piece: p.mover.id.String(), moveJSON: move.wire(), Result: shotNames[result]}
	return sim.Frame{Event: e, Show: func(viewer int) sim.Picture {
		r := &report{Move: move, piece: p.mover.id, from: from, result: result}
		var dying []window
		if result == killed {
			r.target = (p.seen & Defenders &^ p.alive).First()
			r.droppedFlag = p.lanes.at(flagLane) == move.To
			if viewer == Defender {
				dying = append(dying, p.window(r.target, move.To))
			}
		}
		k := p.knownToViewer(viewer, dying...)
		if result == blocked {
			r.target = k.pieceOn(move.To).piece
		}
		r.sawFrom = viewer == p.mover.id.Side() || k.sees(r.from)
		// A shot that hits nothing leaves no trace on its square.
		r.sawTo = (move.Action == Walk || move.Action == Shoot) && k.sees(move.To) && (r.sawFrom || result != missed)
		if !r.sawFrom && !r.sawTo {
			return sim.Picture{}
		}
		marks := map[Square]string{}
		if move.Action == Shoot && r.sawTo {
			marks[move.To] = shotMark
		}
		return sim.Picture{Caption: fmt.Sprintf("Turn %d: %s", p.turn, r.caption()), Text: k.text(marks), Scene: k.scene(r)}
	}}
}

func (r *report) caption() string {
	switch r.Action {
	case Walk:
		return r.walkCaption()
	case Shoot:
		return r.shotCaption()
	case Shield:
		return fmt.Sprintf("%s raises a shield to the %s", r.piece, r.Facing)
	}
	return fmt.Sprintf("%s passes", r.piece)
}

func (r *report) walkCaption() string {
	if !r.sawTo {
		return fmt.Sprintf("%s walks out of sight from %s", r.piece, r.from)
	}
	caption := fmt.Sprintf("%s walks into sight at %s", r.piece, r.To)
	if r.sawFrom {
		caption = fmt.Sprintf("%s walks from %s to %s", r.piece, r.from, r.To)
	}
	if r.result == tookFlag {
		caption += [...]string{Attacker: " and captures the flag", Defender: " and picks up the flag"}[r.piece.Side()]
	}
	return caption
}

func (r *report) shotCaption() string {
	shooter := "an unseen attacker"
	if r.sawFrom {
		shooter = r.piece.String()
	}
	switch {
	case !r.sawTo:
		return shooter + " shoots at a square out of sight"
	case r.result == missed:
		return fmt.Sprintf("%s shoots at %s and misses", shooter, r.To)
	case r.result == blocked:
		return fmt.Sprintf("%s shoots %s at %s, and the shield blocks it", shooter, r.target, r.To)
	case r.droppedFlag:
		return fmt.Sprintf("%s kills %s at %s, and the flag drops", shooter, r.target, r.To)
	}
	return fmt.Sprintf("%s kills %s at %s", shooter, r.target, r.To)
}
