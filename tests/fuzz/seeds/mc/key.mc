{"meta":{"creator":"c","version":"4K","background":"b.jpg","preview":500,"mode":0,
"song":{"title":"t","titleorg":"o","artist":"a"},"mode_ext":{"column":4,"bar_begin":1}},
"time":[{"beat":[0,0,1],"bpm":120,"delay":-5},{"beat":[4,1,2],"bpm":180.5,"delay":20}],
"effect":[{"beat":[2,0,1],"scroll":0.5},{"beat":[5,0,1],"sign":3}],
"note":[{"beat":[1,1,3],"column":0},{"beat":[2,0,4],"endbeat":[6,3,4],"column":3,"sound":"k.wav","vol":50},
{"beat":[0,0,1],"sound":"a.ogg","vol":100,"offset":100,"type":1},{"beat":[3,0,1],"sound":"s.wav","type":1}]}
