<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="12" tileheight="12" tilecount="80" columns="8">
 <image source="tiles.png" width="96" height="120"/>
 <tile id="0" type="Solid"/>
 <tile id="1" type="Solid"/>
 <tile id="2" type="Solid"/>
 <tile id="3" type="Solid"/>
 <tile id="4" type="Solid"/>
 <tile id="5" type="Solid"/>
 <tile id="6" type="Solid"/>
 <tile id="7" type="Ledge"/>
 <tile id="8" type="Ledge"/>
 <tile id="9" type="Ledge"/>
 <tile id="10" type="Spikes"/>
 <tile id="26" type="Solid"/>
 <tile id="27" type="Solid"/>
 <tile id="28" type="Solid"/>
 <tile id="29" type="Solid"/>
 <tile id="31" type="Ledge"/>
 <tile id="40" type="Solid"/>
 <tile id="41" type="Solid"/>
 <tile id="43" type="Ledge"/>
 <tile id="44" type="Solid"/>
 <tile id="45" type="Solid"/>
 <tile id="47" type="Solid"/>
 <tile id="48" type="Solid"/>
 <tile id="58" type="Solid"/>
 <tile id="59" type="Solid"/>
 <tile id="66" type="Solid"/>
 <tile id="67" type="Solid"/>
 <tile id="68" type="Ledge"/>
 <tile id="70" type="Solid"/>
 <tile id="71" type="Solid"/>
</tileset>
