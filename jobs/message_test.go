package jobs

import (
	"testing"
	"time"

	"pricer/db"
)

func TestAScheduledRunCarriedPastMidnightIsDelivered(t *testing.T) {
	t.Parallel()
	r, ctx := newRig(t), t.Context()
	r.open("inn", r.today)
	r.must(r.store.Change(ctx, "inn", func(tx *db.Tx) error {
		return tx.PutConnection(ctx, &db.Connection{Name: "hook"}, []db.Flow{db.Push}, time.Now())
	}))
	r.mustRun(Request{Property: "inn", AsOf: r.today - 2})
	r.mustRun(Request{Property: "inn", AsOf: r.today - 1, Scheduled: true})
	queued, err := db.Read(ctx, r.store, "inn", func(tx *db.Tx) ([]db.Delivery, error) { return tx.Deliveries(ctx, "hook", 9) })
	if err != nil || len(queued) != 1 || queued[0].AsOf != r.today-1 {
		t.Errorf("got %+v, %v", queued, err)
	}
}
