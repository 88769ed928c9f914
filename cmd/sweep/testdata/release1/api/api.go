// Package api uses every name that the format 1 release exported, so it compiles
// only while each keeps its type, and each constant its value. Never edit it to
// make it compile.
package api

import (
	"context"
	"encoding/json"
	"io"
	"io/fs"
	"iter"
	"testing"

	"sweep/agents/battleshipagent"
	"sweep/agents/ctfagent"
	"sweep/agents/duelagent"
	"sweep/cmd/sweep/cli"
	"sweep/sim"
	"sweep/sim/battleship"
	"sweep/sim/ctf"
	"sweep/sim/duel"
	"sweep/sim/simtest"
	"sweep/stats"
)

// is compiles only if its argument points to exactly a T.
func is[T any](*T) {}

// zero gives a value that has no address, and so only the methods of a T.
func zero[T any]() (value T) { return value }

// A literal of holds compiles only if its second key is true, since keys must differ.
type holds map[bool]struct{}

// Package sim.
func _[V any, M comparable]() {
	var _ sim.Agent[V, M]
	is[func()](&new(sim.Agent[V, M]).Reset)
	is[func(view *V) M](&new(sim.Agent[V, M]).Act)
	is[func(name string, format string, args ...any) error](new(sim.BadParam))
	is[func(game sim.Game[V, M], policies ...sim.Policy[V, M]) *sim.Binding](new(sim.Bind[V, M]))
	var _ sim.Binding
	is[sim.Info](&new(sim.Binding).Info)
	is[[]sim.PolicyInfo](&new(sim.Binding).Policies)
	is[string](&new(sim.Binding).Identity)
	is[bool](&new(sim.Binding).Remote)
	is[func(settings sim.Values, entrants ...sim.Entrant) (m *sim.Match, err error)](new(new(sim.Binding).Open))
	is[func(side int, name string) *sim.PolicyInfo](new(new(sim.Binding).Policy))
	is[func(name string, def bool, help string) sim.Param](new(sim.Bool))
	is[func(b bool) sim.Value](new(sim.BoolValue))
	var _ sim.Chart
	is[sim.ChartKind](&new(sim.Chart).Kind)
	is[string](&new(sim.Chart).Name)
	is[string](&new(sim.Chart).Title)
	is[[]string](&new(sim.Chart).Metrics)
	is[[]string](&new(sim.Chart).Labels)
	_ = (*string)(new(sim.ChartKind))
	is[func(name string, choices []string, help string) sim.Param](new(sim.Choice))
	is[sim.ShapeKind](new(sim.Circle))
	_ = holds{false: {}, sim.Circle == "circle": {}}
	var _ map[sim.Deal]bool
	is[uint64](&new(sim.Deal).Seed)
	is[int64](&new(sim.Deal).Game)
	is[func() uint64](new(zero[sim.Deal]().SetupSeed))
	is[func(side int) uint64](new(zero[sim.Deal]().SideSeed))
	is[sim.ChartKind](new(sim.Distribution))
	_ = holds{false: {}, sim.Distribution == "distribution": {}}
	var _ sim.Entrant
	is[string](&new(sim.Entrant).Policy)
	is[sim.Values](&new(sim.Entrant).Params)
	is[sim.Remote](&new(sim.Entrant).Remote)
	is[error](&sim.ErrIllegal)
	is[error](&sim.ErrMalformed)
	_ = float32(0) + sim.Everyone // untyped
	_ = holds{false: {}, sim.Everyone == -1: {}}
	var _ sim.Frame
	is[any](&new(sim.Frame).Event)
	is[func(viewer int) sim.Picture](&new(sim.Frame).Show)
	var _ sim.Game[V, M]
	is[sim.Info](&new(sim.Game[V, M]).Info)
	is[func(sim.Values) (sim.Loop[V, M], error)](&new(sim.Game[V, M]).New)
	is[func(view *V, buf []M) []M](&new(sim.Game[V, M]).Moves)
	is[bool](&new(sim.Game[V, M]).AnyMove)
	is[func(view *V) string](&new(sim.Game[V, M]).Prompt)
	is[func(view *V, typed string) (M, error)](&new(sim.Game[V, M]).Parse)
	is[fs.FS](&new(sim.Game[V, M]).Source)
	is[func() error](new(new(sim.Game[V, M]).Check))
	is[func(side int, settings sim.Values) sim.Values](new(new(sim.Game[V, M]).KnownTo))
	is[func(name string) int](new(new(sim.Game[V, M]).MetricIndex))
	is[func(name string) int](new(new(sim.Game[V, M]).SideIndex))
	var _ sim.Info
	is[string](&new(sim.Info).Name)
	is[string](&new(sim.Info).Help)
	is[[]sim.Side](&new(sim.Info).Sides)
	is[[]sim.Param](&new(sim.Info).Params)
	is[[]string](&new(sim.Info).Ends)
	is[[]sim.Metric](&new(sim.Info).Metrics)
	is[string](&new(sim.Info).Length)
	is[bool](&new(sim.Info).Symmetric)
	is[[]sim.Chart](&new(sim.Info).Charts)
	is[string](&new(sim.Info).Starter)
	is[func() error](new(new(sim.Info).Check))
	is[func(side int, settings sim.Values) sim.Values](new(new(sim.Info).KnownTo))
	is[func(name string) int](new(new(sim.Info).MetricIndex))
	is[func(name string) int](new(new(sim.Info).SideIndex))
	is[func(name string, def int, low int, high int, help string) sim.Param](new(sim.Int))
	is[func(n int) sim.Value](new(sim.IntValue))
	_ = (*string)(new(sim.Kind))
	is[sim.Kind](new(sim.KindBool))
	_ = holds{false: {}, sim.KindBool == "boolean": {}}
	is[sim.Kind](new(sim.KindInt))
	_ = holds{false: {}, sim.KindInt == "integer": {}}
	is[sim.Kind](new(sim.KindNumber))
	_ = holds{false: {}, sim.KindNumber == "number": {}}
	is[sim.Kind](new(sim.KindText))
	_ = holds{false: {}, sim.KindText == "text": {}}
	is[sim.ShapeKind](new(sim.Label))
	_ = holds{false: {}, sim.Label == "label": {}}
	is[sim.ShapeKind](new(sim.Line))
	_ = holds{false: {}, sim.Line == "line": {}}
	_ = (*func(*sim.Play[V, M]) sim.Result)(new(sim.Loop[V, M]))
	var _ sim.Match
	is[[]int64](&new(sim.Match).Metrics)
	is[func(deal sim.Deal, record func(sim.Frame)) (result sim.Result, err error)](new(new(sim.Match).Play))
	_ = float32(0) + sim.MaxSides // untyped
	_ = holds{false: {}, sim.MaxSides == 8: {}}
	var _ map[sim.Metric]bool
	is[string](&new(sim.Metric).Name)
	is[string](&new(sim.Metric).Help)
	is[int](&new(sim.Metric).Decimals)
	is[bool](&new(sim.Metric).Lead)
	is[func(name string, def float64, low float64, high float64, help string) sim.Param](new(sim.Number))
	is[func(x float64) sim.Value](new(sim.NumberValue))
	is[func(side int) sim.Sides](new(sim.Only))
	var _ sim.Param
	is[string](&new(sim.Param).Name)
	is[string](&new(sim.Param).Help)
	is[sim.Kind](&new(sim.Param).Kind)
	is[sim.Value](&new(sim.Param).Default)
	is[float64](&new(sim.Param).Min)
	is[float64](&new(sim.Param).Max)
	is[[]string](&new(sim.Param).Choices)
	is[string](&new(sim.Param).Example)
	is[[]string](&new(sim.Param).HiddenFrom)
	is[func(earlier sim.Values) sim.Value](&new(sim.Param).Derive)
	is[string](&new(sim.Param).DefaultHelp)
	is[func(v sim.Value, earlier sim.Values) (sim.Value, error)](&new(sim.Param).Normalize)
	is[func(v sim.Value) (sim.Value, error)](new(new(sim.Param).Accept))
	is[func() string](new(new(sim.Param).Allowed))
	var _ map[sim.ParamError]bool
	is[string](&new(sim.ParamError).Name)
	is[error](&new(sim.ParamError).Err)
	is[func() string](new(new(sim.ParamError).Error))
	is[func() error](new(new(sim.ParamError).Unwrap))
	var _ map[sim.Picture]bool
	is[string](&new(sim.Picture).Caption)
	is[string](&new(sim.Picture).Text)
	is[*sim.Scene](&new(sim.Picture).Scene)
	var _ sim.Play[V, M]
	is[*sim.Rand](&new(sim.Play[V, M]).Rand)
	is[[]sim.Agent[V, M]](&new(sim.Play[V, M]).Agents)
	is[sim.Sides](&new(sim.Play[V, M]).Seated)
	is[[]int64](&new(sim.Play[V, M]).Metrics)
	is[func(side int, move M)](new(new(sim.Play[V, M]).Illegal))
	is[func(f sim.Frame)](new(new(sim.Play[V, M]).Record))
	is[func() bool](new(new(sim.Play[V, M]).Recording))
	var _ sim.Policy[V, M]
	is[string](&new(sim.Policy[V, M]).Name)
	is[string](&new(sim.Policy[V, M]).Help)
	is[[]string](&new(sim.Policy[V, M]).Sides)
	is[[]sim.Param](&new(sim.Policy[V, M]).Params)
	is[func(sim.Seat) (sim.Agent[V, M], error)](&new(sim.Policy[V, M]).New)
	is[fs.FS](&new(sim.Policy[V, M]).Source)
	var _ sim.PolicyInfo
	is[string](&new(sim.PolicyInfo).Name)
	is[string](&new(sim.PolicyInfo).Help)
	is[sim.Sides](&new(sim.PolicyInfo).Sides)
	is[[]sim.Param](&new(sim.PolicyInfo).Params)
	is[string](&new(sim.PolicyInfo).Identity)
	var _ map[sim.Rand]bool
	is[func(n int) int](new(new(sim.Rand).IntN))
	is[func(seed uint64)](new(new(sim.Rand).Seed))
	is[func() uint64](new(new(sim.Rand).Uint64))
	is[sim.ShapeKind](new(sim.Rect))
	_ = holds{false: {}, sim.Rect == "rect": {}}
	_ = (*func(*sim.Turn) (json.RawMessage, error))(new(sim.Remote))
	is[func(params []sim.Param, given sim.Values) (sim.Values, error)](new(sim.Resolve))
	var _ map[sim.Result]bool
	is[int](&new(sim.Result).End)
	is[sim.Sides](&new(sim.Result).Winners)
	var _ sim.Scene
	is[float64](&new(sim.Scene).Width)
	is[float64](&new(sim.Scene).Height)
	is[[]sim.Shape](&new(sim.Scene).Shapes)
	is[string](&new(sim.Scene).Legend)
	var _ sim.Seat
	is[int](&new(sim.Seat).Side)
	is[sim.Values](&new(sim.Seat).Settings)
	is[sim.Values](&new(sim.Seat).Params)
	is[*sim.Rand](&new(sim.Seat).Rand)
	var _ map[sim.Shape]bool
	is[sim.ShapeKind](&new(sim.Shape).Kind)
	is[float64](&new(sim.Shape).X)
	is[float64](&new(sim.Shape).Y)
	is[float64](&new(sim.Shape).W)
	is[float64](&new(sim.Shape).H)
	is[string](&new(sim.Shape).Text)
	is[string](&new(sim.Shape).Fill)
	is[string](&new(sim.Shape).Stroke)
	is[float64](&new(sim.Shape).Thickness)
	is[bool](&new(sim.Shape).Dashed)
	_ = (*string)(new(sim.ShapeKind))
	is[sim.ChartKind](new(sim.Shares))
	_ = holds{false: {}, sim.Shares == "shares": {}}
	var _ map[sim.Side]bool
	is[string](&new(sim.Side).Name)
	is[string](&new(sim.Side).Default)
	is[bool](&new(sim.Side).Optional)
	var _ map[sim.SideError]bool
	is[int](&new(sim.SideError).Side)
	is[error](&new(sim.SideError).Err)
	is[func() string](new(new(sim.SideError).Error))
	is[func() error](new(new(sim.SideError).Unwrap))
	_ = (*uint8)(new(sim.Sides))
	is[func(side int) bool](new(zero[sim.Sides]().Has))
	is[func() int](new(zero[sim.Sides]().Len))
	is[func(name string, def string, help string) sim.Param](new(sim.Text))
	is[func(s string) sim.Value](new(sim.TextValue))
	var _ sim.Turn
	is[func() (view json.RawMessage, moves json.RawMessage)](&new(sim.Turn).JSON)
	is[func() string](&new(sim.Turn).Prompt)
	is[func(typed string) (json.RawMessage, error)](&new(sim.Turn).Parse)
	var _ map[sim.Value]bool
	is[func() sim.Kind](new(zero[sim.Value]().Kind))
	is[func() ([]byte, error)](new(zero[sim.Value]().MarshalJSON))
	is[func() (float64, bool)](new(zero[sim.Value]().Number))
	is[func() string](new(zero[sim.Value]().String))
	is[func(data []byte) error](new(new(sim.Value).UnmarshalJSON))
	_ = (*map[string]sim.Value)(new(sim.Values))
	is[func(name string) bool](new(zero[sim.Values]().Bool))
	is[func(name string) float64](new(zero[sim.Values]().Float))
	is[func(name string) int](new(zero[sim.Values]().Int))
	is[func(name string, scale int) int](new(zero[sim.Values]().Scaled))
	is[func(name string) string](new(zero[sim.Values]().Text))
	is[sim.ChartKind](new(sim.WonBy))
	_ = holds{false: {}, sim.WonBy == "won_by": {}}
}

// Package battleship.
func _() {
	is[battleship.Heading](new(battleship.Across))
	_ = holds{false: {}, battleship.Across == 1: {}}
	_ = (*uint8)(new(battleship.Answer))
	is[func() string](new(zero[battleship.Answer]().String))
	is[battleship.Heading](new(battleship.Down))
	_ = holds{false: {}, battleship.Down == 2: {}}
	is[battleship.Answer](new(battleship.Duplicate))
	_ = holds{false: {}, battleship.Duplicate == 4: {}}
	is[func(settings sim.Values) []int](new(battleship.Fleet))
	is[sim.Game[battleship.View, battleship.Move]](&battleship.Game)
	_ = (*uint8)(new(battleship.Heading))
	is[battleship.Answer](new(battleship.Hit))
	_ = holds{false: {}, battleship.Hit == 2: {}}
	is[battleship.Mark](new(battleship.Intact))
	_ = holds{false: {}, battleship.Intact == 1: {}}
	is[battleship.Answer](new(battleship.Invalid))
	_ = holds{false: {}, battleship.Invalid == 5: {}}
	is[battleship.Answer](new(battleship.Kill))
	_ = holds{false: {}, battleship.Kill == 3: {}}
	_ = (*uint8)(new(battleship.Mark))
	_ = float32(0) + battleship.MaxSize // untyped
	_ = holds{false: {}, battleship.MaxSize == 26: {}}
	is[battleship.Answer](new(battleship.Miss))
	_ = holds{false: {}, battleship.Miss == 1: {}}
	is[battleship.Mark](new(battleship.Missed))
	_ = holds{false: {}, battleship.Missed == 2: {}}
	var _ map[battleship.Move]bool
	is[battleship.Square](&new(battleship.Move).At)
	is[battleship.Heading](&new(battleship.Move).Heading)
	is[func() ([]byte, error)](new(zero[battleship.Move]().MarshalJSON))
	is[func() string](new(zero[battleship.Move]().String))
	is[func(data []byte) error](new(new(battleship.Move).UnmarshalJSON))
	_ = holds{false: {}, battleship.NoLayout == "none": {}}
	is[battleship.Mark](new(battleship.OffBoard))
	_ = holds{false: {}, battleship.OffBoard == 5: {}}
	is[battleship.Mark](new(battleship.OpenHit))
	_ = holds{false: {}, battleship.OpenHit == 3: {}}
	var _ map[battleship.Ship]bool
	is[battleship.Square](&new(battleship.Ship).At)
	is[battleship.Heading](&new(battleship.Ship).Heading)
	is[int](&new(battleship.Ship).Length)
	is[func() ([]byte, error)](new(zero[battleship.Ship]().MarshalJSON))
	is[func(i int) battleship.Square](new(zero[battleship.Ship]().Square))
	is[func() string](new(zero[battleship.Ship]().String))
	var _ map[battleship.Square]bool
	is[int](&new(battleship.Square).Row)
	is[int](&new(battleship.Square).Col)
	is[func() ([]byte, error)](new(zero[battleship.Square]().MarshalJSON))
	is[func() string](new(zero[battleship.Square]().String))
	is[battleship.Mark](new(battleship.Sunk))
	_ = holds{false: {}, battleship.Sunk == 4: {}}
	is[battleship.Mark](new(battleship.Unshot))
	_ = holds{false: {}, battleship.Unshot == 0: {}}
	var _ battleship.View
	is[func() []int](new(new(battleship.View).Afloat))
	is[func() int](new(new(battleship.View).AmmoLeft))
	is[func(s battleship.Square) battleship.Mark](new(new(battleship.View).At))
	is[func(m battleship.Move) bool](new(new(battleship.View).CanPlace))
	is[func() []int](new(new(battleship.View).Fleet))
	is[func() (battleship.Square, battleship.Answer)](new(new(battleship.View).Last))
	is[func() ([]byte, error)](new(new(battleship.View).MarshalJSON))
	is[func() int](new(new(battleship.View).NextShip))
	is[func() []battleship.Square](new(new(battleship.View).OpenHits))
	is[func() []battleship.Ship](new(new(battleship.View).Ships))
	is[func() int](new(new(battleship.View).Shots))
	is[func() int](new(new(battleship.View).Size))
}

// Package ctf.
func _() {
	_ = (*uint8)(new(ctf.Action))
	is[func() string](new(zero[ctf.Action]().String))
	_ = float32(0) + ctf.Attacker // untyped
	_ = holds{false: {}, ctf.Attacker == 0: {}}
	is[ctf.Pieces](new(ctf.Attackers))
	_ = holds{false: {}, ctf.Attackers == 21: {}}
	_ = float32(0) + ctf.Defender // untyped
	_ = holds{false: {}, ctf.Defender == 1: {}}
	is[ctf.Pieces](new(ctf.Defenders))
	_ = holds{false: {}, ctf.Defenders == 42: {}}
	_ = (*uint8)(new(ctf.Direction))
	is[func(defender ctf.Square, shooter ctf.Square) bool](new(zero[ctf.Direction]().Covers))
	is[func() string](new(zero[ctf.Direction]().String))
	is[ctf.Direction](new(ctf.East))
	_ = holds{false: {}, ctf.East == 3: {}}
	is[sim.Game[ctf.View, ctf.Move]](&ctf.Game)
	is[ctf.Piece](new(ctf.LA))
	_ = holds{false: {}, ctf.LA == 2: {}}
	is[ctf.Piece](new(ctf.LD))
	_ = holds{false: {}, ctf.LD == 3: {}}
	is[ctf.Rank](new(ctf.Lieutenant))
	_ = holds{false: {}, ctf.Lieutenant == 1: {}}
	is[ctf.Direction](new(ctf.Lowered))
	_ = holds{false: {}, ctf.Lowered == 0: {}}
	is[ctf.Piece](new(ctf.MA))
	_ = holds{false: {}, ctf.MA == 0: {}}
	is[ctf.Piece](new(ctf.MD))
	_ = holds{false: {}, ctf.MD == 1: {}}
	is[ctf.Rank](new(ctf.Major))
	_ = holds{false: {}, ctf.Major == 0: {}}
	var _ map[ctf.Move]bool
	is[ctf.Action](&new(ctf.Move).Action)
	is[ctf.Direction](&new(ctf.Move).Facing)
	is[ctf.Square](&new(ctf.Move).To)
	is[func() ([]byte, error)](new(zero[ctf.Move]().MarshalJSON))
	is[func() string](new(zero[ctf.Move]().String))
	is[func(data []byte) error](new(new(ctf.Move).UnmarshalJSON))
	is[ctf.Direction](new(ctf.North))
	_ = holds{false: {}, ctf.North == 1: {}}
	is[ctf.Piece](new(ctf.PA))
	_ = holds{false: {}, ctf.PA == 4: {}}
	is[ctf.Piece](new(ctf.PD))
	_ = holds{false: {}, ctf.PD == 5: {}}
	is[ctf.Action](new(ctf.Pass))
	_ = holds{false: {}, ctf.Pass == 0: {}}
	_ = (*uint8)(new(ctf.Piece))
	is[func() ctf.Rank](new(zero[ctf.Piece]().Rank))
	is[func() int](new(zero[ctf.Piece]().Side))
	is[func() string](new(zero[ctf.Piece]().String))
	_ = (*uint8)(new(ctf.Pieces))
	is[func() iter.Seq[ctf.Piece]](new(zero[ctf.Pieces]().All))
	is[func() ctf.Piece](new(zero[ctf.Pieces]().First))
	is[func(p ctf.Piece) bool](new(zero[ctf.Pieces]().Has))
	is[ctf.Rank](new(ctf.Private))
	_ = holds{false: {}, ctf.Private == 2: {}}
	var _ map[ctf.Range]bool
	is[int](&new(ctf.Range).Vision)
	is[int](&new(ctf.Range).Reach)
	is[int](&new(ctf.Range).DiagonalReach)
	is[func(from ctf.Square, to ctf.Square) bool](new(zero[ctf.Range]().Reaches))
	is[func(from ctf.Square, to ctf.Square) bool](new(zero[ctf.Range]().Sees))
	_ = (*uint8)(new(ctf.Rank))
	is[func() string](new(zero[ctf.Rank]().String))
	is[ctf.Action](new(ctf.Shield))
	_ = holds{false: {}, ctf.Shield == 3: {}}
	is[ctf.Action](new(ctf.Shoot))
	_ = holds{false: {}, ctf.Shoot == 2: {}}
	is[ctf.Direction](new(ctf.South))
	_ = holds{false: {}, ctf.South == 2: {}}
	var _ map[ctf.Square]bool
	is[int](&new(ctf.Square).Row)
	is[int](&new(ctf.Square).Col)
	is[func(to ctf.Square) int](new(zero[ctf.Square]().Distance))
	is[func() string](new(zero[ctf.Square]().String))
	var _ map[ctf.Squares]bool
	is[func() iter.Seq[ctf.Square]](new(zero[ctf.Squares]().All))
	is[func() bool](new(zero[ctf.Squares]().Empty))
	is[func(target ctf.Square) ctf.Squares](new(zero[ctf.Squares]().Farthest))
	is[func(square ctf.Square) bool](new(zero[ctf.Squares]().Has))
	is[func() int](new(zero[ctf.Squares]().Len))
	is[func(target ctf.Square) ctf.Squares](new(zero[ctf.Squares]().Nearest))
	is[func(action ctf.Action, r *sim.Rand) ctf.Move](new(zero[ctf.Squares]().Pick))
	var _ map[ctf.View]bool
	is[func() ctf.Pieces](new(zero[ctf.View]().Armed))
	is[func(piece ctf.Piece) ctf.Square](new(zero[ctf.View]().At))
	is[func() int](new(zero[ctf.View]().BoardSize))
	is[func(piece ctf.Piece) ctf.Direction](new(zero[ctf.View]().Facing))
	is[func() (ctf.Square, bool)](new(zero[ctf.View]().Flag))
	is[func() ctf.Square](new(zero[ctf.View]().Here))
	is[func() ctf.Pieces](new(zero[ctf.View]().Holder))
	is[func() ([]byte, error)](new(zero[ctf.View]().MarshalJSON))
	is[func() ctf.Piece](new(zero[ctf.View]().Me))
	is[func(piece ctf.Piece) ctf.Range](new(zero[ctf.View]().Range))
	is[func(from ctf.Pieces) ctf.Squares](new(zero[ctf.View]().SafeWalks))
	is[func() ctf.Pieces](new(zero[ctf.View]().Seen))
	is[func(s ctf.Square) bool](new(zero[ctf.View]().Sees))
	is[func() ctf.Pieces](new(zero[ctf.View]().Shielded))
	is[func() ctf.Squares](new(zero[ctf.View]().Shots))
	is[func() int](new(zero[ctf.View]().Stock))
	is[func() ctf.Pieces](new(zero[ctf.View]().Targets))
	is[func() int](new(zero[ctf.View]().Turn))
	is[func() ctf.Squares](new(zero[ctf.View]().Walks))
	is[func(s ctf.Square) bool](new(zero[ctf.View]().Wall))
	is[ctf.Action](new(ctf.Walk))
	_ = holds{false: {}, ctf.Walk == 1: {}}
	is[ctf.Direction](new(ctf.West))
	_ = holds{false: {}, ctf.West == 4: {}}
}

// Package duel.
func _[T any]() {
	is[duel.Victim](new(duel.Enemy))
	_ = holds{false: {}, duel.Enemy == 2: {}}
	is[sim.Game[duel.View, duel.Weapon]](&duel.Game)
	var _ map[duel.Injury]bool
	is[duel.Point](&new(duel.Injury).Place)
	is[int](&new(duel.Injury).Estimate)
	is[duel.Victim](&new(duel.Injury).Victim)
	is[duel.Weapon](&new(duel.Injury).Weapon)
	is[func(name string) (duel.Weapon, bool)](new(duel.Lookup))
	is[func() []string](new(duel.Names))
	var _ duel.PerWeapon[T]
	is[func(w duel.Weapon) *T](new(new(duel.PerWeapon[T]).At))
	var _ map[duel.Point]bool
	is[int](&new(duel.Point).X)
	is[int](&new(duel.Point).Y)
	is[duel.Victim](new(duel.Self))
	_ = holds{false: {}, duel.Self == 1: {}}
	is[duel.Victim](new(duel.Unknown))
	_ = holds{false: {}, duel.Unknown == 0: {}}
	_ = (*uint8)(new(duel.Victim))
	is[func() ([]byte, error)](new(zero[duel.Victim]().MarshalText))
	var _ duel.View
	is[int](&new(duel.View).Tick)
	is[int](&new(duel.View).Health)
	is[duel.Point](&new(duel.View).Position)
	is[[]duel.Weapon](&new(duel.View).Available)
	is[duel.Weapon](&new(duel.View).Held)
	is[bool](&new(duel.View).Switching)
	is[bool](&new(duel.View).Refused)
	is[int](&new(duel.View).Restriction)
	is[bool](&new(duel.View).EnemyInSight)
	is[int](&new(duel.View).EnemyDistance)
	is[[]duel.Injury](&new(duel.View).Injuries)
	is[func(w duel.Weapon) bool](new(new(duel.View).Has))
	is[func() ([]byte, error)](new(zero[duel.View]().MarshalJSON))
	var _ map[duel.Weapon]bool
	is[func() ([]byte, error)](new(zero[duel.Weapon]().MarshalText))
	is[func() string](new(zero[duel.Weapon]().String))
	is[func(text []byte) error](new(new(duel.Weapon).UnmarshalText))
}

// Package simtest.
func _() {
	var _ simtest.Options
	is[[]sim.Values](&new(simtest.Options).Settings)
	is[int](&new(simtest.Options).Games)
	is[bool](&new(simtest.Options).NoAlloc)
	is[func(t *testing.T, game *sim.Binding, options simtest.Options)](new(simtest.Run))
}

// Package battleshipagent.
func _() {
	is[sim.Policy[battleship.View, battleship.Move]](&battleshipagent.Apart)
	is[sim.Policy[battleship.View, battleship.Move]](&battleshipagent.Clean)
	is[sim.Policy[battleship.View, battleship.Move]](&battleshipagent.Density)
	is[sim.Policy[battleship.View, battleship.Move]](&battleshipagent.Edges)
	is[sim.Policy[battleship.View, battleship.Move]](&battleshipagent.Gambler)
	is[sim.Policy[battleship.View, battleship.Move]](&battleshipagent.RandomPlacer)
	is[sim.Policy[battleship.View, battleship.Move]](&battleshipagent.RandomShooter)
	is[sim.Policy[battleship.View, battleship.Move]](&battleshipagent.Smart)
}

// Package ctfagent.
func _() {
	is[sim.Policy[ctf.View, ctf.Move]](&ctfagent.Hunter)
	is[sim.Policy[ctf.View, ctf.Move]](&ctfagent.Sentinel)
	is[sim.Policy[ctf.View, ctf.Move]](&ctfagent.Textbook)
}

// Package duelagent.
func _() {
	is[sim.Policy[duel.View, duel.Weapon]](&duelagent.Favourite)
	is[sim.Policy[duel.View, duel.Weapon]](&duelagent.Learner)
	is[sim.Policy[duel.View, duel.Weapon]](&duelagent.Random)
	is[sim.Policy[duel.View, duel.Weapon]](&duelagent.Voting)
}

// Package stats.
func _() {
	is[stats.Verdict](new(stats.Balanced))
	_ = holds{false: {}, stats.Balanced == "balanced": {}}
	is[stats.Verdict](new(stats.Better))
	_ = holds{false: {}, stats.Better == "better": {}}
	is[func(before stats.Interval, after stats.Interval) stats.Interval](new(stats.Change))
	var _ stats.Effect
	is[float64](&new(stats.Effect).Alone)
	is[float64](&new(stats.Effect).Total)
	is[[]float64](&new(stats.Effect).Means)
	is[func(levels []int, values []float64) []stats.Effect](new(stats.Effects))
	is[func(scores [][]float64) (rows []float64, columns []float64, value float64, err error)](new(stats.Equilibrium))
	is[stats.Verdict](new(stats.Equivalent))
	_ = holds{false: {}, stats.Equivalent == "equivalent": {}}
	is[func(s stats.Sample, width float64, alpha float64, radius float64) int64](new(stats.GamesToReach))
	var _ map[stats.Interval]bool
	is[float64](&new(stats.Interval).Value)
	is[float64](&new(stats.Interval).Low)
	is[float64](&new(stats.Interval).High)
	is[func(low float64, high float64) stats.Verdict](new(zero[stats.Interval]().Band))
	is[func(low float64, high float64) stats.Interval](new(zero[stats.Interval]().Clip))
	is[func(margin float64) stats.Verdict](new(zero[stats.Interval]().Difference))
	is[func() stats.Interval](new(zero[stats.Interval]().Negated))
	is[func() float64](new(zero[stats.Interval]().Radius))
	is[func(s stats.Sample, confidence float64) stats.Interval](new(stats.MeanInterval))
	is[func(games int64) int64](new(stats.NextLook))
	var _ map[stats.Sample]bool
	is[int64](&new(stats.Sample).N)
	is[float64](&new(stats.Sample).Mean)
	is[float64](&new(stats.Sample).Spread)
	is[func() float64](new(zero[stats.Sample]().SD))
	is[func(s stats.Sample, confidence float64) stats.Interval](new(stats.ScoreInterval))
	is[func(s stats.Sample, width float64, alpha float64) stats.Interval](new(stats.Sequence))
	is[stats.Verdict](new(stats.TooHigh))
	_ = holds{false: {}, stats.TooHigh == "too_high": {}}
	is[stats.Verdict](new(stats.TooLow))
	_ = holds{false: {}, stats.TooLow == "too_low": {}}
	is[stats.Verdict](new(stats.Undecided))
	_ = holds{false: {}, stats.Undecided == "undecided": {}}
	_ = (*string)(new(stats.Verdict))
	is[func(wins int64, games int64, confidence float64) stats.Interval](new(stats.Wilson))
	is[stats.Verdict](new(stats.Worse))
	_ = holds{false: {}, stats.Worse == "worse": {}}
}

// Package cli.
func _() {
	is[func(games ...*sim.Binding)](new(cli.Main))
	is[func(ctx context.Context, args []string, stdin io.Reader, stdout io.Writer, stderr io.Writer, games ...*sim.Binding) int](new(cli.Run))
}
