package exchange

import (
	"testing"
	"time"
)

func TestBackoffDoublesUpToTenMinutes(t *testing.T) {
	for attempt, want := range map[int]time.Duration{1: time.Second, 4: 8 * time.Second, 11: 10 * time.Minute, 9999: 10 * time.Minute} {
		if got := backoff(attempt); got > want || got < want*9/10 {
			t.Errorf("after attempt %d: %v", attempt, got)
		}
	}
}
