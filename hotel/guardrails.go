package hotel

// Guardrails are the limits that a hotel puts on every policy.
type Guardrails struct {
	// MaxDailyMove is the largest change from the previous morning's rate, as a share of it.
	MaxDailyMove  float64 `json:"max_daily_move"`
	MinAdjustment float64 `json:"min_adjustment"`
	MaxAdjustment float64 `json:"max_adjustment"`
	MinRate       Money   `json:"min_rate"` // zero for none
	MaxRate       Money   `json:"max_rate"` // zero for none
	Rounding      Money   `json:"rounding"` // rates are multiples of it
}

// Clamp returns the nearest adjustment from MinAdjustment to MaxAdjustment.
func (g Guardrails) Clamp(adjustment float64) float64 {
	return max(g.MinAdjustment, min(g.MaxAdjustment, adjustment))
}

func (g Guardrails) validate() error {
	switch {
	case !(g.MaxDailyMove >= 0 && g.MaxDailyMove <= 10):
		return invalidField("max_daily_move", "max_daily_move must be between 0 and 10; write 15%% as 0.15")
	case !(g.MinAdjustment > -1 && g.MinAdjustment <= g.MaxAdjustment):
		return invalidField("min_adjustment", "min_adjustment must be above -1 and at most max_adjustment; write -30%% as -0.3")
	case g.MaxAdjustment > 10:
		return invalidField("max_adjustment", "max_adjustment must be at most 10; write 50%% as 0.5")
	case g.MinRate < 0 || g.MinRate > MaxMoney:
		return checkRate("min_rate", g.MinRate)
	case g.MaxRate < 0 || g.MaxRate > MaxMoney:
		return checkRate("max_rate", g.MaxRate)
	case g.MaxRate != 0 && g.MaxRate < g.MinRate:
		return invalidField("max_rate", "max_rate is below min_rate")
	case g.Rounding < 1 || g.Rounding > MaxMoney:
		return invalidField("rounding", "rounding must be at least one minor unit of the currency, such as 0.01")
	}
	return nil
}
