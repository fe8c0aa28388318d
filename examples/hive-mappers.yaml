name: Why 69 mappers?
# select count(*) from passwords
cluster: {slots: 35, nodes: 4}
settings:
  # For 7 mappers, change this to 1GiB.
  tez.grouping.min-size: 50MiB
  # For 15, change this to 13.
  tez.grouping.split-count: 0
vertices:
  - {name: Map 1, input: passwords}
  - {name: Reducer 2, reducer: {count: 1}}
edges:
  - {from: Map 1, to: Reducer 2, movement: scatter-gather}
inputs:
  # The totals are those of a real table.
  # Its sizes and hosts are constructed to
  # give the same counts. &a names a list of
  # hosts, and *a repeats it.
  - name: passwords
    splittable: false
    files: [
      {size: 132416102, hosts: &a [n2, n3, n4]}, {size: 132080890, hosts: &d [n1, n2, n3]}, {size: 129502070, hosts: &b [n1, n3, n4]},
      {size: 127626107, hosts: &c [n1, n2, n4]}, {size: 127555686, hosts: *b}, {size: 120768941, hosts: *c},
      {size: 118710862, hosts: *b}, {size: 118545862, hosts: *a}, {size: 118012259, hosts: *b},
      {size: 108822586, hosts: *b}, {size: 108365875, hosts: *a}, {size: 105749093, hosts: *d},
      {size: 103473176, hosts: *a}, {size: 102510646, hosts: *b}, {size: 102108856, hosts: *a},
      {size: 99582045, hosts: *c}, {size: 98642778, hosts: *c}, {size: 96186472, hosts: *d},
      {size: 86875827, hosts: *b}, {size: 84177670, hosts: *d}, {size: 78355649, hosts: *b},
      {size: 76925886, hosts: *a}, {size: 74111199, hosts: *c}, {size: 73272122, hosts: *d},
      {size: 71226617, hosts: *a}, {size: 66249286, hosts: *a}, {size: 65130658, hosts: *a},
      {size: 64455442, hosts: *b}, {size: 63527149, hosts: *a}, {size: 62944347, hosts: *a},
      {size: 61988825, hosts: *d}, {size: 61845873, hosts: *a}, {size: 61606177, hosts: *c},
      {size: 60409234, hosts: *c}, {size: 60290903, hosts: *d}, {size: 59277174, hosts: *c},
      {size: 58780650, hosts: *b}, {size: 58613616, hosts: *a}, {size: 58571809, hosts: *a},
      {size: 57088596, hosts: *c}, {size: 56970767, hosts: *d}, {size: 54972484, hosts: *b},
      {size: 52985812, hosts: *c}, {size: 51044112, hosts: *b}, {size: 50987476, hosts: *d},
      {size: 49670057, hosts: *c}, {size: 48213251, hosts: *b}, {size: 47680408, hosts: *a},
      {size: 47431404, hosts: *d}, {size: 47335256, hosts: *d}, {size: 46594870, hosts: *a},
      {size: 44720702, hosts: *a}, {size: 44624473, hosts: *d}, {size: 43631139, hosts: *d},
      {size: 42134848, hosts: *a}, {size: 41880539, hosts: *d}, {size: 40802248, hosts: *a},
      {size: 40751125, hosts: *b}, {size: 40623046, hosts: *b}, {size: 40516063, hosts: *b},
      {size: 40388664, hosts: *a}, {size: 39425819, hosts: *a}, {size: 39397036, hosts: *a},
      {size: 37499827, hosts: *c}, {size: 37167639, hosts: *c}, {size: 35474286, hosts: *d},
      {size: 34148188, hosts: *d}, {size: 34041638, hosts: *a}, {size: 33012272, hosts: *c},
      {size: 32351814, hosts: *a}, {size: 32329492, hosts: *a}, {size: 32298538, hosts: *a},
      {size: 31127387, hosts: *d}, {size: 30937978, hosts: *c}, {size: 30141042, hosts: *a},
      {size: 30108238, hosts: *d}, {size: 28813025, hosts: *b}, {size: 28411641, hosts: *b},
      {size: 28271567, hosts: *b}, {size: 27952645, hosts: *d}, {size: 26740677, hosts: *c},
      {size: 25831183, hosts: *a}, {size: 24906792, hosts: *c}, {size: 23868350, hosts: *c},
      {size: 23361281, hosts: *c}, {size: 23312331, hosts: *a}, {size: 22859945, hosts: *d},
      {size: 22119904, hosts: *d}, {size: 18495878, hosts: *a}, {size: 18057132, hosts: *b},
      {size: 17731687, hosts: *c}, {size: 16733437, hosts: *c}, {size: 15971070, hosts: *a},
      {size: 15963703, hosts: *c}, {size: 14721977, hosts: *a}, {size: 14657711, hosts: *d},
      {size: 14318021, hosts: *c}, {size: 13840528, hosts: *a}, {size: 13132341, hosts: *c},
      {size: 13044794, hosts: *a}, {size: 12822899, hosts: *c}, {size: 12733295, hosts: *d},
      {size: 11990545, hosts: *d}, {size: 11640031, hosts: *d}, {size: 11173292, hosts: *c},
      {size: 10877416, hosts: *a}, {size: 10434053, hosts: *d}, {size: 10428596, hosts: *c},
      {size: 10038077, hosts: *b}, {size: 10022496, hosts: *b}, {size: 9730648, hosts: *d},
      {size: 9453207, hosts: *c}, {size: 9398603, hosts: *d}, {size: 8726236, hosts: *a},
      {size: 8533890, hosts: *c}, {size: 8482504, hosts: *a}, {size: 8376802, hosts: *c},
      {size: 7940523, hosts: *a}, {size: 7755781, hosts: *a}, {size: 7706955, hosts: *a},
      {size: 7483096, hosts: *b}, {size: 7222546, hosts: *a}, {size: 6597791, hosts: *d},
      {size: 6197163, hosts: *d}, {size: 6173110, hosts: *c}, {size: 5978919, hosts: *b},
      {size: 4224293, hosts: *b}, {size: 4087034, hosts: *a}, {size: 2951625, hosts: *b},
      {size: 2767417, hosts: *b}, {size: 2637657, hosts: *a}, {size: 2506726, hosts: *d},
      {size: 2429605, hosts: *d}, {size: 1806362, hosts: *a}, {size: 1702150, hosts: *c},
      {size: 1686837, hosts: *b}, {size: 1551868, hosts: *c}, {size: 1490906, hosts: *c},
      {size: 1410263, hosts: *b}, {size: 1387966, hosts: *d}, {size: 1386223, hosts: *c},
      {size: 1234889, hosts: *c}, {size: 1201207, hosts: *a}, {size: 1141629, hosts: *d},
      {size: 991314, hosts: *d}, {size: 934957, hosts: *c}, {size: 891920, hosts: *a},
      {size: 685696, hosts: *d}, {size: 682759, hosts: *c}, {size: 508186, hosts: *c},
      {size: 434735, hosts: *b}, {size: 389030, hosts: *c}, {size: 278614, hosts: *b},
      {size: 261841, hosts: *a}, {size: 223845, hosts: *a}, {size: 179255, hosts: *c},
      {size: 164912, hosts: *c}, {size: 140988, hosts: *a}, {size: 137589, hosts: *c},
      {size: 104632, hosts: *d}, {size: 100631, hosts: *a},
    ]
