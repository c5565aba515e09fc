"""Indonesian."""

from campaigns.content_check.phrases.phrasebook import AMOUNT, FEW, Phrasebook

PHRASES = Phrasebook(
    offers=(
        rf"(?:diskon|potongan(?: harga)?|hemat|cash ?back) (?:hingga |sampai |s\.?d\.? )?{AMOUNT}",
        r"beli \d,? gratis \d|(?:gratis|bebas) (?:ongkir|ongkos kirim)",
    ),
    benefits=(
        r"diskon\w*|kupon|promonya|promosi|obral|penawaran (?:spesial|khusus|terbatas|menarik|eksklusif)|cuci gudang",
        r"harga (?:spesial|khusus|terbaik)|potongan harga|(?:ber)?hadiah|undian|bonus (?:poin|kuota|saldo)|poin ganda",
    ),
    pitches=(
        r"(?:beli|belanja|pesan|checkout|ajukan) (?:sekarang|lagi)|(?:yuk|ayo),? (?:belanja|beli|coba|checkout|order)",
        r"(?:koleksi|produk|menu|varian) (?:baru|terbaru)(?! pengganti)",
        r"jangan (?:lewatkan|sampai kehabisan)|buruan|menangkan",
        r"(?:pembelian|belanja|transaksi) (?:berikutnya|selanjutnya)|(?:di )?keranjang\w*|(?:stok|waktu) terbatas",
        r"selama persediaan|tersedia (?:kembali|lagi)(?! setelah)|(?:ajak|undang) teman\w*|(?:coba|lihat|cek) juga",
        r"mungkin \w+ suka",
        r"(?:unduh|download) aplikasi|ikuti kami|upgrade ke|kami (?:rindu|kangen|merindukan)\w*|selamat ulang tahun",
        rf"(?:hanya|cuma|mulai dari) {AMOUNT}",
        r"lengkapi (?:gaya|koleksi|penampilan)\w*|lebih (?:hemat|murah)|tukar(?:kan)? poin|jadi member",
        rf"temukan {FEW}(?:murah|terbaik|favorit\w*|menarik)|khusus (?:hari|minggu|bulan) ini|bawa teman",
        r"manjakan|(?:intip|lihat|cek|jelajahi) (?:koleksi|katalog)\w*|turun harga|harganya turun|sudah coba",
        rf"(?:buka|langganan|upgrade) {FEW}sekarang",
        r"(?:lindungi|tambahkan|asuransikan) juga|kesempatan terakhir|lama tak",
    ),
    records=(
        r"(?:telah|sudah|berhasil) (?:di\w+|masuk)|diterapkan|termasuk|tidak akan (?:lagi )?menerima",
        r"voucher hotel|pengganti",
        r"setelah diskon",
        r"tidak berlaku|kedaluwarsa|tagihan\w*|pesanan ini|dalam pesanan(?:mu| anda)",
    ),
    urgings=(r"dapatkan|nikmati|klaim|raih",),
    asks_for_a_reply=(r"balas|beri tahu kami",),
)
