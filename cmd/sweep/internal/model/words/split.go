package words

import "sweep/stats"

// Split returns what [Scale.Short] says in two parts, to be written one above the other:
// "60.5%" and "±1.0", or "99.0%" and "96.4 to 99.7". bounds says that it is the second form.
func (s Scale) Split(in stats.Interval) (value, spread string, bounds bool) {
	number, unit := s.parts(in)
	if s.Short(in) == s.Full(in) {
		return number(in.Value) + unit, number(in.Low) + " to " + number(in.High), true
	}
	return number(in.Value) + unit, "±" + number(in.Radius()), false
}
