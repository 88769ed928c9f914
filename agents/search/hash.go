package search

import (
	"math"
	"math/bits"
	"reflect"
	"slices"
)

// hash folds a value into h, in the same way on every machine. It skips
// pointers, which may lead to large tables or round in circles, and maps, which
// have no order. That can only make two views look alike to the search; it can
// never show it a secret.
func hash(h uint64, v reflect.Value) uint64 {
	switch kind := v.Kind(); {
	case v.CanInt():
		h = mix(h, uint64(v.Int()))
	case v.CanUint():
		h = mix(h, v.Uint())
	case v.CanFloat():
		h = mix(h, math.Float64bits(v.Float()))
	case kind == reflect.Bool && v.Bool():
		h = mix(h, 1)
	case kind == reflect.Bool:
		h = mix(h, 0)
	case kind == reflect.Struct:
		for i := range v.NumField() {
			h = hash(h, v.Field(i))
		}
	case kind == reflect.Array || kind == reflect.Slice || kind == reflect.String:
		h = mix(h, uint64(v.Len()))
		for i := range v.Len() {
			h = hash(h, v.Index(i))
		}
	case kind == reflect.Interface && !v.IsNil():
		h = hash(h, v.Elem())
	}
	return h
}

// hashesWhole reports whether hash skips no part of any value of a type. Slices are the only
// way left for a type to hold itself, and seen has those that are being looked into.
func hashesWhole(t reflect.Type, seen ...reflect.Type) bool {
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			if !hashesWhole(field.Type, seen...) {
				return false
			}
		}
		return true
	case reflect.Array, reflect.Slice:
		return slices.Contains(seen, t) || hashesWhole(t.Elem(), append(seen, t)...)
	}
	return t.Kind() <= reflect.Float64 || t.Kind() == reflect.String // from Bool on
}

// mix folds a number into a hash. The constant is 2⁶⁴ over the golden ratio.
func mix(h, n uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15
	high, low := bits.Mul64((h+golden)^n, golden)
	return high ^ low
}
