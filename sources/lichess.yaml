# One board for each speed or variant. The API gives only the top of each list.
name: Lichess
match: lichess.org/api/player
documentedApi: true # https://lichess.org/api, though robots.txt disallows /api/.
columns: { name: username, id: id }
partial: true
voters: nobody, as the ratings are Glicko-2 ratings from rated games on Lichess
