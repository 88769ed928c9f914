package program

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

const maxShown = 1 << 20 // bytes of a game's output in a replay

// A Once is a game whose command is run once for each game, set up for one cell.
type Once struct {
	program *Program
	info    *sim.Info
	call    *Call
	sheets  sheetCopies
	results *resultReader
	// mention matches a line that looks as if it gave a result, whether or not it can be read.
	mention *regexp.Regexp
}

// NewOnce takes a seat for each side. Story, unless it is nil, gets each game's facts and events.
func NewOnce(p *Program, game *experiment.ExternalGame, settings sim.Values, seats []Seat, story *sim.Story) (*Once, error) {
	call, err := NewCall(game, p.Sheets, settings, seats)
	if err != nil {
		return nil, err
	}
	sheets, err := newSheetCopies(p.base, p.Sheets, settings)
	if err != nil {
		return nil, err
	}
	results := newResultReader(game, seats, story)
	return &Once{program: p, info: &game.Info, call: call, sheets: sheets, results: results, mention: mentionOfResult(&game.Info)}, nil
}

// Metrics returns those of the last game.
func (o *Once) Metrics() []int64 { return o.results.metrics }

// An output is what matters of all that a game printed.
type output struct {
	result     printed // the last line that is one; nil if there is none
	resultLine []byte
	// unread is a later line that mentions a result, but has neither form of one. The result
	// may then be only a status from the middle of the game.
	unread   []byte
	lastLine []byte
	shown    []byte // the start of it all, if it is wanted
}

// Play runs the command. Its output is the one frame, for record unless that is nil.
func (o *Once) Play(deal sim.Deal, record func(sim.Frame)) (sim.Result, error) {
	p, command := o.program, o.call.Words(deal)
	withCopies, dir, err := o.sheets.words(o.call, deal)
	defer os.RemoveAll(dir)
	if err != nil {
		return sim.Result{}, err
	}
	if err := p.launch(withCopies); err != nil {
		return sim.Result{}, err
	}
	out, err := o.listen(record != nil)
	var result sim.Result
	if err == nil {
		result, err = o.readResult(out)
	}
	p.Kill()
	if record != nil {
		record(outputFrame(command, out))
	}
	if fault, ok := errors.AsType[*Fault](err); ok {
		// Exiting is the only way that such a program has to refuse its settings.
		fault.Refused = fault.Cause != experiment.ByTimeout
		fault.Ran = words.Shell(command...)
	}
	if err == nil {
		p.showResult(result, o.Metrics())
	}
	return result, err
}

// listen reads the output until the process ends, and fails unless it ends well.
func (o *Once) listen(show bool) (*output, error) {
	p, out := o.program, &output{}
	running := p.process
	closeAll(running.stdin)
	line, err := running.exchange(nil, p.Command.Timeout)
	for err == nil {
		o.addLine(out, line, show)
		line, err = running.exchange(nil, running.left)
	}
	if errors.Is(err, bufio.ErrTooLong) {
		return out, p.fail(experiment.ByMalformed, "printed a line of more than %d MiB", maxLine>>20)
	}
	if !errors.Is(err, io.EOF) || !running.stop(max(running.left, grace)) {
		return out, p.fail(experiment.ByTimeout, "did not end within %v; if a game can take longer, raise timeout", p.Command.Timeout)
	}
	if last := trimLine(running.unfinished); len(last) > 0 {
		o.addLine(out, last, show)
	}
	if !running.succeeded {
		return out, p.fail(experiment.ByCrash, "failed (%s)", running.status)
	}
	return out, nil
}

// terminalCode matches what colours text or clears a line.
var terminalCode = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`)

func (o *Once) addLine(out *output, line []byte, show bool) {
	line = bytes.TrimSpace(terminalCode.ReplaceAll(line, nil))
	// A progress bar is drawn over and over on one line.
	line = bytes.TrimSpace(line[bytes.LastIndexByte(line, '\r')+1:])
	out.lastLine = append(out.lastLine[:0], line...)
	if fields := parsePrinted(line); fields.isResult(o.info) {
		out.result = fields
		out.resultLine = append(out.resultLine[:0], line...)
		out.unread = nil
	} else if out.result != nil && o.mention.Match(line) {
		out.unread = bytes.Clone(line)
	}
	if show && len(out.shown) < maxShown {
		out.shown = append(append(out.shown, line...), '\n')
	}
}

func (o *Once) readResult(out *output) (sim.Result, error) {
	p, info := o.program, o.info
	if out.result == nil {
		example := "winner=" + info.Sides[0].Name
		if info.NoWinners {
			example = info.Metrics[0].Name + "=1"
		}
		ending := "it printed nothing"
		if out.lastLine != nil {
			ending = "its last line was " + p.quote(out.lastLine)
		}
		return sim.Result{}, p.fail(experiment.ByMalformed, "gave no result, which is a line of standard output with only pairs such as %s, or a JSON object; %s", example, ending)
	}
	if out.unread != nil {
		return sim.Result{}, p.fail(experiment.ByMalformed, "printed %s, which cannot be read, after %s, so either may be its result; "+
			"end with a line of only key=value pairs, with double quotes round a value that has spaces, or of JSON with no NaN",
			p.quote(out.unread), p.quote(out.resultLine))
	}
	result, err := o.results.read(out.result.asAnswer(info, o.results.seated))
	if err != nil {
		return sim.Result{}, p.fail(experiment.ByMalformed, "printed %s, %v", p.quote(out.resultLine), err)
	}
	if end := out.result.text("end"); end != "" && !slices.Contains(info.Ends, end) && info.MetricIndex("end") < 0 {
		p.UnlistedEnd = fmt.Sprintf("%.100s", end)
	}
	return result, nil
}

func outputFrame(command []string, out *output) sim.Frame {
	picture := sim.Picture{Caption: words.Shell(command...), Text: string(bytes.ToValidUTF8(out.shown, []byte("?")))}
	if len(out.shown) >= maxShown {
		picture.Text += "... and any further output is left out."
	}
	return sim.Frame{
		Event: struct {
			Event   string   `json:"event"`
			Command []string `json:"command"`
			Output  string   `json:"output"`
		}{"run", command, picture.Text},
		Show: func(int) sim.Picture { return picture },
	}
}
