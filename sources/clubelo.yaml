# The address of a day, such as api.clubelo.com/2025-07-28. Only the first 100 clubs have a rank.
# The API is reported to be down; saved copies can still be imported.
name: ClubElo
match: api.clubelo.com
columns: { name: Club, rating: Elo, rank: Rank }
voters: nobody, as the ratings come from the results of club football matches
