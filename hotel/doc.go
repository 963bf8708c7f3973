// Package hotel is Pricer's vocabulary: dates, money, properties and the
// records that a hotel keeps. It is pure: time is always an argument.
package hotel
