package api_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"
	"time"

	"pricer/api"
	"pricer/db"
	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/serving"
)

var gateSeeds = flag.Uint64("seeds", 2, "how many sequences of actions to send through the gate")

// sold is all that a booking system can see.
type sold struct {
	version  int64
	rates    map[hotel.Date]float64
	products string
}

// price is a rate for a night.
type price struct {
	night hotel.Date
	rate  float64
}

// team takes random actions on one property, and keeps its own account of what people have agreed to.
type team struct {
	timed
	*rand.Rand
	agreed   map[price]bool
	reviewed *desk.Proposal
	imports  []int64
	history  map[int64]sold
}

func (m *team) today() hotel.Date { return hotel.DateOf(m.desk.Now().In(lisbon)) }

var lisbon, _ = time.LoadLocation("Europe/Lisbon")

func (m *team) look() sold {
	rates := m.rates("")
	suite := m.do(http.MethodGet, "inn/products", "")
	return sold{rates.Version, byNight(rates.Rates), string(suite.body)}
}

func (m *team) review() {
	if r := m.do(http.MethodGet, "inn/runs/pending", ""); r.status == http.StatusOK {
		m.reviewed = new(decode[desk.Proposal](r))
	}
}

// approve approves what was last reviewed, however long ago.
func (m *team) approve() {
	if m.reviewed == nil || m.do(http.MethodPost, approval(m.reviewed.Run), "").status != http.StatusOK {
		return
	}
	if !maps.Equal(m.look().rates, byNight(m.reviewed.Rates.Rates)) {
		m.t.Fatal("other prices went on sale than were reviewed")
	}
	for _, r := range m.reviewed.Rates.Rates {
		m.agreed[price{r.Date, r.Rate}] = true
	}
	for _, c := range m.reviewed.Changes {
		m.agreed[price{c.Date, c.Beneath}] = true
	}
}

func (m *team) restore() {
	versions := slices.Sorted(maps.Keys(m.history))
	old := m.history[versions[m.IntN(len(versions))]]
	overrides := decode[desk.Publication](m.ok(http.MethodGet, fmt.Sprint("inn/publications/", old.version), "")).Overrides
	m.ok(http.MethodPost, fmt.Sprintf("inn/publications/%d/restore", old.version), "")
	now := m.look()
	for night, rate := range old.rates {
		expired := slices.ContainsFunc(overrides, func(o serving.Override) bool { return o.Date == night && o.ExpiresOn < m.today() })
		if night >= m.today() && !expired && now.rates[night] != rate || now.products != old.products {
			m.t.Fatalf("version %d sold %s at %v, and restored at %v", old.version, night, rate, now.rates[night])
		}
	}
}

func (m *team) actions() map[string]func() {
	night := func() hotel.Date { return firstDay.Add(100 + m.IntN(4)) }
	return map[string]func(){
		"run": func() {
			m.ok(http.MethodPost, "inn/runs", fmt.Sprintf(`{"retrain":false,"confirm":%t}`, m.IntN(2) == 0))
		},
		"run and review":     func() { m.ok(http.MethodPost, "inn/runs", `{"retrain":false,"confirm":true}`); m.review() },
		"review and approve": func() { m.review(); m.approve() },
		"approve":            m.approve,
		"reject": func() {
			if m.review(); m.reviewed != nil {
				m.do(http.MethodPost, fmt.Sprintf("inn/runs/%d/rejection", m.reviewed.Run.ID), "")
			}
		},
		"override": func() {
			p := price{night(), float64(100 + m.IntN(60))}
			m.ok(http.MethodPut, "inn/overrides/"+p.night.String(), fmt.Sprintf(`{"rate":%g,"confirm":true,"expires_on":"%s"}`, p.rate, m.today().Add(m.IntN(3))))
			m.agreed[p] = true
		},
		"end an override": func() { m.ok(http.MethodDelete, "inn/overrides/"+night().String(), "") },
		"midnight":        func() { m.wait(24 * time.Hour) },
		"policy": func() {
			m.ok(http.MethodPut, "inn/live", fmt.Sprintf(`{"live_policy":%q}`, []string{"zak", "optimizer", "kernel"}[m.IntN(3)]))
		},
		"products": func() {
			m.ok(http.MethodPut, "inn/products", fmt.Sprintf(`{"room_types":[{"code":"SUITE","percent":%d}]}`, 10+10*m.IntN(2)))
		},
		"import": func() { m.imports = append(m.imports, m.uploadBAR(night(), 3, []float64{100, 140, 900}[m.IntN(3)])) },
		"undo": func() {
			if last := len(m.imports) - 1; last >= 0 {
				m.ok(http.MethodDelete, fmt.Sprint("inn/imports/", m.imports[last]), "")
				m.imports = m.imports[:last]
			}
		},
		"restore": m.restore,
	}
}

func (m *team) check(before sold, needsApproval bool) sold {
	now := m.look()
	latest := decode[api.Publications](m.ok(http.MethodGet, "inn/publications?limit=1", "")).Publications[0]
	stored := decode[desk.Publication](m.ok(http.MethodGet, fmt.Sprint("inn/publications/", latest.Version), ""))
	if latest.Version != now.version || len(stored.Rates) != len(now.rates) {
		m.t.Fatalf("version %d is served, and %d is the latest", now.version, latest.Version)
	}
	for _, r := range stored.Rates {
		if now.rates[r.Date] != r.Rate {
			m.t.Fatalf("%s is served at %v and published at %v", r.Date, now.rates[r.Date], r.Rate)
		}
		if needsApproval && !m.agreed[price{r.Date, r.Rate}] {
			m.t.Fatalf("nobody agreed to %v for %s", r.Rate, r.Date)
		}
	}
	if changed := !maps.Equal(now.rates, before.rates) || now.products != before.products; changed != (now.version > before.version) || now.version < before.version {
		m.t.Fatalf("changed is %t, and the version went from %d to %d", changed, before.version, now.version)
	}
	polled := maps.Clone(before.rates)
	maps.Copy(polled, byNight(m.rates(fmt.Sprint("?since=", before.version)).Rates))
	for night, rate := range now.rates {
		if polled[night] != rate {
			m.t.Fatalf("a poller holds %v for %s, not %v", polled[night], night, rate)
		}
	}
	for _, o := range decode[api.Overrides](m.ok(http.MethodGet, "inn/overrides", "")).Overrides {
		if o.ExpiresOn < m.today() || now.rates[o.Date] != o.Rate {
			m.t.Fatalf("on %s, %+v is in force and %v on sale", m.today(), o, now.rates[o.Date])
		}
	}
	m.history[now.version] = now
	return now
}

func TestWhateverPeopleDoWhatIsServedIsTheLatestPublication(t *testing.T) {
	t.Parallel()
	for seed := range *gateSeeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			needsApproval := seed%2 == 0
			m := &team{timed: timedInn(t, `,"publishing":"approval"`), Rand: rand.New(rand.NewPCG(seed, 14)), agreed: map[price]bool{}, history: map[int64]sold{}}
			m.run("", db.Pending)
			m.review()
			if m.approve(); !needsApproval {
				m.ok(http.MethodPut, "inn/live", `{"publishing":"autopilot"}`)
			}
			actions, now := m.actions(), m.check(sold{rates: map[hotel.Date]float64{}}, needsApproval)
			names := slices.Sorted(maps.Keys(actions))
			for range 100 {
				name := names[m.IntN(len(names))]
				t.Log(name)
				actions[name]()
				now = m.check(now, needsApproval)
			}
			if _, err := m.desk.Store.Pool.Exec(t.Context(), `UPDATE publications SET note = ''`); err == nil || len(m.history) < 15 {
				t.Errorf("there were %d versions, and rewriting them gave %v", len(m.history), err)
			}
		})
	}
}
