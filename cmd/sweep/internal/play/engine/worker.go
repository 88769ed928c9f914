package engine

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/program"
	"sweep/sim"
)

// A Worker opens scenarios for one goroutine, and owns the processes they need.
type Worker struct {
	host     *Host
	ctx      context.Context
	programs []*keptProgram // the one used longest ago comes first
	// watch, if set, sees the decisions of every program.
	watch func(c *experiment.Command, decision []byte)
	// story is that of the last game, if the open scenario is being explained.
	story      sim.Story
	explaining bool
	ahead      gamesAhead
	person     *person // or nil
}

// A keptProgram lives from one Open to the next.
type keptProgram struct {
	*program.Program
	name   programName
	shared *shared
	streak int // forfeits since it last finished a game
}

type programName struct {
	command string
	role    program.Role
	nth     int // among the seats that the command takes in one game
}

// NewWorker returns a Worker whose processes are killed when ctx ends.
func (h *Host) NewWorker(ctx context.Context) *Worker { return &Worker{host: h, ctx: ctx} }

// Close ends the Worker's processes, and waits until they are gone.
func (w *Worker) Close() {
	var closing sync.WaitGroup
	for _, p := range w.programs {
		closing.Go(func() { p.Close() })
	}
	closing.Wait()
	w.host.kept.Add(-int32(len(w.programs)))
	w.programs = nil
}

func (w *Worker) program(m *experiment.Scenario, c *experiment.Command, role program.Role, nth int) *keptProgram {
	name := programName{c.Key(), role, nth}
	var p *keptProgram
	if i := slices.IndexFunc(w.programs, func(p *keptProgram) bool { return p.name == name }); i >= 0 {
		p = w.programs[i]
		w.programs = slices.Delete(w.programs, i, i+1)
	} else {
		w.makeRoom()
		p = &keptProgram{Program: program.NewProgram(w.ctx, w.host.Dir, c, role), name: name}
	}
	w.programs = append(w.programs, p)
	p.Command, p.Sheets = c, m.Sheets
	p.shared, p.Log = w.host.shared(c)
	if w.watch != nil {
		p.Watch = func(decision []byte) { w.watch(c, decision) }
	}
	return p
}

// Open makes m playable. A command starts with the first game that needs it.
func (w *Worker) Open(m *experiment.Scenario) (Engine, error) {
	w.explaining = m.Explain
	if cell, inFamily := w.ahead.cells[m]; inFamily && w.ahead.played {
		return &aheadEngine{worker: w, scenario: m, cell: cell}, nil
	}
	info, err := w.host.Info(m)
	if err != nil {
		return nil, err
	}
	if botSides(m) == 0 {
		return w.openGame(m, nil)
	}
	bots, err := w.seatBots(m, info)
	if err != nil {
		return nil, err
	}
	game, err := w.openGame(m, bots)
	if err != nil {
		return nil, err
	}
	return &referee{info: info, seated: m.Seated(), bots: bots, game: game, patient: m.CountCrashes}, nil
}

func (w *Worker) openGame(m *experiment.Scenario, bots []seatedBot) (Engine, error) {
	if m.External != nil {
		return w.openExternal(m, bots)
	}
	return w.openBuiltIn(m, bots)
}

func (w *Worker) seatBots(m *experiment.Scenario, info *sim.Info) (bots []seatedBot, err error) {
	settings := m.Settings
	if m.External == nil {
		settings, err = sim.Resolve(info.Params, settings)
		if err != nil {
			return nil, err
		}
	}
	seats := map[string]int{}
	for side, a := range m.Agents {
		if a.Bot != nil {
			p := w.program(m, a.Bot, program.AsBot, seats[a.Bot.Key()])
			seats[p.name.command]++
			known := m.External.Spell(info.KnownTo(side, settings))
			bots = append(bots, seatedBot{program.NewBot(p.Program, info, m.Seated(), side, known, a.Params), side, p})
		}
	}
	return bots, nil
}

func (w *Worker) openBuiltIn(m *experiment.Scenario, bots []seatedBot) (Engine, error) {
	entrants := entrantsOf(m)
	for _, bot := range bots {
		entrants[bot.side].Remote = func(turn *sim.Turn) (json.RawMessage, error) { return bot.Move(turn.JSON()) }
	}
	if w.person != nil {
		entrants[w.person.side] = sim.Entrant{Remote: w.person.move}
	}
	binding := w.host.Binding(m.Game)
	match, err := binding.Open(m.Settings, entrants...)
	if err != nil {
		return nil, err
	}
	if m.Explain {
		match.Explain(&w.story)
		return storyEngine{goEngine{match}, &binding.Info, &w.story}, nil
	}
	return goEngine{match}, nil
}

func (w *Worker) openExternal(m *experiment.Scenario, bots []seatedBot) (Engine, error) {
	process, seats := w.program(m, &m.External.Command, program.AsGame, 0).Program, seatsOf(m)
	if m.External.Command.Once {
		game, err := program.NewOnce(process, m.External, m.Settings, seats, w.wantedStory())
		return externalEngine{game}, err
	}
	for _, bot := range bots {
		seats[bot.side].Bot = bot.Bot
	}
	if w.person != nil {
		seats[w.person.side] = program.Seat{Person: w.person.choose}
	}
	return externalEngine{program.NewTable(process, m.External, m.Settings, seats, w.wantedStory())}, nil
}
