// Package track knows where each parcel is (ADR-1).
package track

import (
	"sync"
	"time"
)

// MaxAge is how old an event may be: we poll every 15 minutes (ADR-3).
const MaxAge = 15 * time.Minute

// Retention is how long a delivered parcel is kept (ADR-7).
const Retention = 30 * 24 * time.Hour

// An Event is one scan of a parcel.
type Event struct {
	Parcel, State, Phone string
}

var latest sync.Map

// Record keeps an event that a carrier sent (ADR-4).
func Record(e Event) { latest.Store(e.Parcel, e) }
